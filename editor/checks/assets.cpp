#include "editor/checks/checks.h"
#include "runtime/base/wording.h"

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
        const auto bytes = record.assets()(path);
        if (!bytes && bytes.error().fault == Fault::Io) {
            record.warning("missing-asset", field.pointer,
                           bytes.error().message + (field.node.asset == "font"
                                                        ? " The built-in font is used."
                                                    : !isImage ? " The sound is silent."
                                                    : lastStep(field.pointer) == "sprite"
                                                        ? " The shape is drawn instead."
                                                        : " Nothing is drawn for it."));
        } else if (!bytes) {
            record.error("invalid-asset", field.pointer, bytes.error().message);
        } else if (const auto image = isImage ? content::measureImage(*bytes) : content::Image();
                   !image) {
            record.error("invalid-asset", field.pointer,
                         inQuotes(path) + " cannot be used. " + image.error().message);
        }
    });
}

} // namespace playbench::editor
