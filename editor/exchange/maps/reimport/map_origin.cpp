#include "editor/exchange/maps/reimport/map_origin.h"

#include "editor/levels/level.h"
#include "runtime/base/wording.h"

#include <QByteArray>
#include <QString>

#include <zstd.h>

#include <set>

namespace playbench::editor {

namespace {

MapOrigin originIn(const Json& value) {
    return {textOf(value, "file"), textOf(value, "part"), textOf(value, "name"),
            textOf(value, "baseline")};
}

Json originJson(const MapOrigin& origin) {
    Json value = {{"file", origin.file},
                  {"part", origin.part},
                  {"name", origin.name},
                  {"baseline", origin.baseline}};
    std::erase_if(value.get_ref<Json::object_t&>(),
                  [](const auto& member) { return member.second == Json(""); });
    return value;
}

/// Null if there is none.
const Json& memberOrNull(const Json& object, std::string_view key) {
    static const Json none;
    const Json* member = findChild(object, key);
    return member != nullptr ? *member : none;
}

std::filesystem::path realPathOf(const std::filesystem::path& path) {
    std::error_code failure;
    const std::filesystem::path whole = std::filesystem::absolute(path, failure);
    const std::filesystem::path real = std::filesystem::weakly_canonical(whole, failure);
    return failure ? whole.lexically_normal() : real;
}

} // namespace

std::string packJson(const Json& value) {
    constexpr int effort = 9;
    const std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
    QByteArray packed(static_cast<qsizetype>(ZSTD_compressBound(text.size())), Qt::Uninitialized);
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), effort);
    return ZSTD_isError(size) != 0
               ? std::string()
               : packed.first(static_cast<qsizetype>(size)).toBase64().toStdString();
}

Json unpackJson(const std::string& text) {
    // A baseline holds a record three times at most, inside a few groups.
    constexpr std::size_t mostBytes = 3 * limits::fileBytes;
    constexpr int deepest = limits::nesting + 4;
    const QByteArray packed = QByteArray::fromBase64(QByteArray::fromStdString(text));
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > mostBytes) {
        return {};
    }
    std::string bytes(size, '\0');
    const JsonPtr value =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == size
            ? parseJson(bytes, deepest).value
            : nullptr;
    return value && value->is_object() ? *value : Json();
}

MapBaseline MapBaseline::fromText(const std::string& text) {
    Json all = unpackJson(text);
    if (!memberOrNull(all, "value").is_object()) {
        return {};
    }
    MapBaseline baseline;
    baseline.value = std::move(all["value"]);
    if (all["overruled"].is_object()) {
        baseline.overruled = std::move(all["overruled"]);
    }
    if (all["unadjusted"].is_object()) {
        baseline.unadjusted = std::move(all["unadjusted"]);
    }
    baseline.columns =
        static_cast<int>(std::clamp<double>(numberOf(all, "columns"), 0, Tile::mostInASet));
    for (const auto& member : all["renamed"].items()) {
        baseline.renamed[member.key()] = textOf(all["renamed"], member.key());
    }
    return baseline;
}

std::string MapBaseline::toText() const {
    return packJson({{"value", value},
                     {"overruled", overruled},
                     {"columns", columns},
                     {"renamed", renamed},
                     {"unadjusted", unadjusted}});
}

ImportMark ImportMark::of(const RecordPtr& record) {
    const Json* value = record && record->value ? findChild(*record->value, importField) : nullptr;
    if (value == nullptr) {
        return {};
    }
    ImportMark mark = {textOf(*value, "id"), originIn(memberOrNull(*value, "source"))};
    if (const Json* latest = findChild(*value, "extract")) {
        mark.extracts.push_back(originIn(*latest));
    }
    std::ranges::transform(memberOrNull(*value, "earlier_extracts"),
                           std::back_inserter(mark.extracts), originIn);
    std::ranges::transform(memberOrNull(*value, "copies"), std::back_inserter(mark.copies),
                           originIn);
    for (const auto& image : memberOrNull(*value, "images").items()) {
        mark.images[image.key()] = originIn(image.value());
    }
    const Json retired = unpackJson(textOf(*value, "retired"));
    for (const Json& key : memberOrNull(retired, "keys")) {
        if (key.is_string()) {
            mark.retired.insert(key.get<std::string>());
        }
    }
    return mark;
}

Json ImportMark::toJson() const {
    Json value = {{"id", id}};
    if (source != MapOrigin()) {
        value["source"] = originJson(source);
    }
    for (const MapOrigin& extract : extracts) {
        if (value.contains("extract")) {
            value["earlier_extracts"].push_back(originJson(extract));
        } else {
            value["extract"] = originJson(extract);
        }
    }
    for (const MapOrigin& copy : copies) {
        value["copies"].push_back(originJson(copy));
    }
    for (const auto& [path, image] : images) {
        value["images"][path] = originJson(image);
    }
    if (!retired.empty()) {
        value["retired"] = packJson({{"keys", retired}});
    }
    return value;
}

const MapOrigin* ImportMark::findExtract(const MapOrigin& origin) const {
    const auto same =
        std::ranges::find_if(extracts, [&](const MapOrigin& one) { return one.isAt(origin); });
    return same != extracts.end() ? &*same : nullptr;
}

void ImportMark::rememberExtract(const MapOrigin& origin, const std::string& movedFrom) {
    constexpr std::size_t most = 8;
    std::erase_if(extracts, [&](const MapOrigin& one) {
        return one.file == origin.file || one.file == movedFrom;
    });
    extracts.insert(extracts.begin(), origin);
    extracts.resize(std::min(extracts.size(), most));
}

bool isOtherFormat(const std::string& one, const std::string& other) {
    const std::filesystem::path first = one;
    const std::filesystem::path second = other;
    const auto areAmong = [&](const std::set<std::string>& extensions) {
        return extensions.contains(lowerCase(first.extension().string())) &&
               extensions.contains(lowerCase(second.extension().string()));
    };
    return one != other && first.parent_path() == second.parent_path() &&
           first.stem() == second.stem() &&
           (areAmong({".tmx", ".tmj", ".json"}) || areAmong({".tsx", ".tsj", ".json"}));
}

std::ptrdiff_t sharedEnding(const std::string& one, const std::string& other) {
    return std::ranges::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).in1 -
           one.rbegin();
}

SourceFiles::SourceFiles(const std::filesystem::path& folder)
    : folder_(folder.empty() ? folder : realPathOf(folder)) {}

std::string SourceFiles::nameOf(const std::filesystem::path& file) const {
    const std::filesystem::path real = realPathOf(file);
    // A file's name can be any bytes, and a record holds only UTF-8.
    return QString::fromStdString(
               (folder_.empty() ? real : real.lexically_proximate(folder_)).generic_string())
        .toStdString();
}

bool SourceFiles::isGone(const std::string& name) const {
    std::error_code ignored;
    return !name.empty() && !std::filesystem::exists(pathOf(name), ignored);
}

bool SourceFiles::mayHaveMoved(const std::string& former, const std::string& present) const {
    return isOtherFormat(former, present) || isGone(former);
}

} // namespace playbench::editor
