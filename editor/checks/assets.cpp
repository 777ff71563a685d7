#include "editor/checks/checks.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkAssets(Inspection& record) {
    record.forEachField([&](const schema::Field& field) {
        if (field.node.asset.empty() || !field.value.is_string() ||
            record.hasErrorAt(field.pointer)) {
            return;
        }
        const auto& path = field.value.get_ref<const std::string&>();
        const bool isImage = field.node.asset == "image";
        const auto asset = record.measureAsset(path, isImage);
        if (!asset && asset.error().fault == Fault::Io) {
            record.warning("missing-asset", field.pointer,
                           asset.error().message + (field.node.asset == "font"
                                                        ? " The built-in font is used."
                                                    : !isImage ? " The sound is silent."
                                                    : lastStep(field.pointer) == "sprite"
                                                        ? " The shape is drawn instead."
                                                        : " Nothing is drawn for it."));
        } else if (!asset) {
            record.error("invalid-asset", field.pointer, asset.error().message);
        }
    });
}

} // namespace playbench::editor
