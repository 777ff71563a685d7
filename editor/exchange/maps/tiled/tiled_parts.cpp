#include "editor/exchange/maps/tiled/tiled_parts.h"

#include "editor/exchange/maps/linked_path.h"
#include "editor/exchange/maps/tiled/tiled_properties.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"
#include "runtime/content/definition_traits.h"
#include "runtime/content/tile_art.h"

#include <QRegularExpression>

#include <numbers>

namespace playbench::editor {

std::string TiledReading::bringImage(const std::filesystem::path& file,
                                     const std::string& path) const {
    return isRehearsal ? path : builder.bringImage(linkedPath(file, path));
}

void TiledReading::spend(std::size_t bytes) {
    spentBytes += bytes;
    if (spentBytes > limits::fileBytes) {
        throw BadMap("With all that its objects get from classes, tiles and templates, it is past "
                     "the limit of 64 MiB.");
    }
}

std::string classOfPart(Fields& source) {
    const std::string type = source.text("type");
    const std::string name = source.text("class");
    return type.empty() ? name : type;
}

bool isUsual(const std::string& key, const Json& value) {
    static const Json usual = {{"parallaxx", 1},
                               {"parallaxy", 1},
                               {"parallaxoriginx", 0},
                               {"parallaxoriginy", 0},
                               {"repeatx", false},
                               {"repeaty", false},
                               {"x", 0},
                               {"y", 0},
                               {"mode", "normal"},
                               {"probability", 1},
                               {"tilerendersize", "tile"},
                               {"fillmode", "stretch"}};
    return value == Json("") || usual.value(key, Json()) == value;
}

void keepRest(MapBuilder& builder, const Fields& source, Json& target) {
    const Json rest = source.rest();
    for (const auto& [key, value] : rest.get_ref<const Json::object_t&>()) {
        if (key == "embeddedimage") {
            builder.leaveOut("The image inside " + source.place() +
                             " is left out. Save it as a file of its own.");
        } else if (!isUsual(key, value)) {
            target["tiled"][key] = value;
            builder.note(Severity::Advice, "kept-unused",
                         inQuotes(key) + " of " + source.place() +
                             " is kept for extracting, but Playbench does not use it.");
        }
    }
}

Json keptForTiled(const Json& object) {
    const Json* kept = findChild(object, "tiled");
    Json result = kept != nullptr && kept->is_object() ? *kept : Json::object();
    for (const char* written : {propertyTypesKey, "properties", "layers", "objects", "tiles"}) {
        result.erase(written);
    }
    return result;
}

TiledColor readColor(Fields& source, const std::string& key) {
    static const QRegularExpression form("\\A#?([0-9A-Fa-f]{2})?([0-9A-Fa-f]{6})\\z");
    const std::string text = source.text(key);
    if (text.empty()) {
        return {};
    }
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text));
    if (!match.hasMatch()) {
        source.fail(inQuotes(key) + " must be a color such as #ff8800, but is " + inQuotes(text) +
                    ".");
    }
    return {parseColor(match.captured(2).toStdString()),
            match.hasCaptured(1) ? match.captured(1).toInt(nullptr, 16) / 255.0 : 1};
}

std::string alignmentOf(content::Anchor anchor) {
    std::string word(content::nameOfChoice(anchor));
    std::erase(word, '_');
    return word;
}

content::Anchor anchorOf(const Json& tileset) {
    const std::string alignment = textOf(tileset, "objectalignment");
    for (const std::string_view name : content::choiceNames<content::Anchor>) {
        if (const auto anchor = content::choiceNamed<content::Anchor>(name);
            anchor && alignmentOf(*anchor) == alignment) {
            return *anchor;
        }
    }
    return content::Anchor::BottomLeft;
}

TiledPoint anchorOffset(content::Anchor anchor, TiledPoint size, double degrees) {
    const Vec2 shares = content::sharesOf(anchor);
    const TiledPoint own = {shares.x * size.x, shares.y * size.y};
    const double angle = degrees * std::numbers::pi / 180;
    return {own.x * std::cos(angle) - own.y * std::sin(angle),
            own.x * std::sin(angle) + own.y * std::cos(angle)};
}

Json withDigits(double number, int digits) {
    return numberJson(QByteArray::number(number, 'g', digits).toDouble());
}

} // namespace playbench::editor
