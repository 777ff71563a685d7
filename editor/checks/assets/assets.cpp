#include "editor/checks/assets/flaws.h"
#include "editor/checks/checks.h"
#include "editor/checks/shared_work.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// What the player does without the field's file.
std::string fallbackFor(const schema::Field& field) {
    if (field.node.asset != "image") {
        return field.node.asset == "font" ? " The built-in font is used." : " The sound is silent.";
    }
    return lastStep(field.pointer) == "sprite" ? " The shape is drawn instead."
                                               : " Nothing is drawn for it.";
}

void checkAsset(Inspection& record, const schema::Field& field) {
    using Verdict = Result<std::optional<AssetFlaw>>;
    const std::string& kind = field.node.asset;
    const auto& path = field.value.get_ref<const std::string&>();
    const Verdict verdict = record.shared().once("flaw " + kind + " " + path, [&] {
        const auto bytes = record.readAsset(path);
        return bytes ? Verdict(flawInAsset(kind, path, *bytes)) : bytes.error();
    });
    if (!verdict && verdict.error().fault == Fault::Io) {
        record.warning("missing-asset", field.pointer,
                       verdict.error().message + fallbackFor(field));
    } else if (!verdict) {
        record.error("invalid-asset", field.pointer, verdict.error().message);
    } else if (const std::optional<AssetFlaw>& flaw = *verdict; flaw && kind == "image") {
        record.error("invalid-asset", field.pointer,
                     inQuotes(path) + " cannot be used. " + flaw->cause);
    } else if (flaw) {
        record.warning("unreadable-asset", field.pointer,
                       flaw->isPartial
                           ? "Only a part of " + inQuotes(path) + " can be used. " + flaw->cause
                           : inQuotes(path) + " cannot be used. " + flaw->cause +
                                 fallbackFor(field));
    }
}

} // namespace

void checkAssets(Inspection& record) {
    record.forEachField([&](const schema::Field& field) {
        if (!field.node.asset.empty() && field.value.is_string() &&
            !record.hasErrorAt(field.pointer)) {
            checkAsset(record, field);
        }
    });
}

} // namespace playbench::editor
