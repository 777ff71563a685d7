#include "editor/exchange/maps/tiled/tiled_xml.h"

#include "editor/exchange/maps/map_fields.h"
#include "editor/project/text/lfs_pointer.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <QXmlStreamReader>

namespace playbench::editor {

namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) != 0;
}

/// What is no number stays text, for whoever wanted a number to refuse.
Json numberIn(QStringView text) {
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? numberJson(number)
                                             : Json(text.toString().toStdString());
}

Json attributeValue(const std::string& key, QStringView text) {
    if (isOneOf(key, {"name", "type", "class", "value", "source", "template", "trans", "version",
                      "tiledversion", "points", "wangid", "propertytype", "fontfamily", "default",
                      "terrain", "color", "tintcolor", "backgroundcolor"})) {
        return text.toString().toStdString();
    }
    if (isOneOf(key, {"visible", "locked", "infinite", "repeatx", "repeaty", "wrap", "bold",
                      "italic", "underline", "strikeout", "kerning", "hflip", "vflip", "rotate",
                      "preferuntransformed"})) {
        return text != u"0" && text != u"false";
    }
    return numberIn(text);
}

Json numberList(const QString& text) {
    Json numbers = Json::array();
    for (const QStringView part : QStringView(text).split(',')) {
        numbers.push_back(numberIn(part));
    }
    return numbers;
}

Json pointsIn(const Json& shape) {
    Json points = Json::array();
    for (const QString& pair : QString::fromStdString(textOf(shape, "points"))
                                   .simplified()
                                   .split(' ', Qt::SkipEmptyParts)) {
        Json numbers = numberList(pair);
        points.push_back({{"x", numbers[0]}, {"y", numbers[1]}});
    }
    return points;
}

/// A property, or an item of a list. The members of a class keep their types, as in a project.
Json typedProperty(const Json& element, const std::string& body) {
    const std::string type = element.value("type", "string");
    // Files of object types call it a default.
    const std::string text = element.value("value", element.value("default", body));
    Json property = {{"name", textOf(element, "name")}, {"type", type}};
    if (element.contains("propertytype")) {
        property["propertytype"] = element["propertytype"];
    }
    if (type == "class") {
        property["members"] = element.value("properties", Json::array());
    } else if (type == "list") {
        property["value"] = element.value("items", Json::array());
    } else if (type == "int" || type == "float" || type == "object") {
        property["value"] = text.empty() ? Json(0) : numberIn(QString::fromStdString(text));
    } else {
        property["value"] =
            type == "bool" ? Json(!isOneOf(lowerCase(text), {"", "0", "false"})) : Json(text);
    }
    return property;
}

void addImage(Json& parent, const Json& image) {
    parent["image"] = textOf(image, "source");
    if (const std::string color = textOf(image, "trans"); !color.empty()) {
        parent["transparentcolor"] = color.starts_with('#') ? color : "#" + color;
    }
    for (const std::string side : {"width", "height"}) {
        if (image.contains(side)) {
            parent["image" + side] = image[side];
        }
    }
    if (image.contains("data")) {
        parent["embeddedimage"] = true;
    }
}

void append(Json& parent, const char* key, Json entry) {
    Json& list = parent[key];
    list = list.is_array() ? std::move(list) : Json::array();
    list.push_back(std::move(entry));
}

/// The elements that hold cells or text. Returns whether it was one.
bool addContents(Json& parent, const std::string& outer, const std::string& name, Json& child,
                 std::string& body) {
    if (name == "tile" && (outer == "data" || outer == "chunk")) {
        append(parent, "data", child.value("gid", Json(0)));
    } else if (name == "data" || name == "chunk") {
        child.emplace("data", std::move(body));
        name == "data" ? parent.update(child) : append(parent, "chunks", std::move(child));
    } else if (name == "property" || name == "item") {
        append(parent,
               name == "item"          ? "items"
               : outer == "objecttype" ? "properties"
                                       : "entries",
               typedProperty(child, body));
    } else if (name == "text") {
        child["text"] = body;
        parent["text"] = std::move(child);
    } else {
        return false;
    }
    return true;
}

void addChild(Json& parent, const std::string& outer, const std::string& name, Json child) {
    static const std::map<std::string, const char*> lists = {
        {"tileset", "tilesets"}, {"object", "objects"},     {"tile", "tiles"},
        {"frame", "entries"},    {"wangset", "entries"},    {"terrain", "entries"},
        {"wangcolor", "colors"}, {"wangtile", "wangtiles"}, {"objecttype", "objecttypes"}};
    if (isOneOf(name, {"layer", "objectgroup", "imagelayer", "group"})) {
        child["type"] = name == "layer" ? "tilelayer" : name;
        outer == "tile" ? void(parent[name] = std::move(child))
                        : append(parent, "layers", std::move(child));
    } else if (lists.contains(name) && outer != "template") {
        if (name == "wangtile") {
            child["wangid"] = numberList(QString::fromStdString(textOf(child, "wangid")));
        } else if (name == "tile" && child.contains("terrain")) {
            // A corner without a terrain is left empty.
            child["terrain"] = numberList(QString::fromStdString(textOf(child, "terrain")));
            std::replace(child["terrain"].begin(), child["terrain"].end(), Json(""), Json(-1));
        }
        append(parent, lists.at(name), std::move(child));
    } else if (isOneOf(name, {"properties", "animation", "wangsets", "terraintypes"})) {
        parent[name == "terraintypes" ? "terrains" : name] = child.value("entries", Json::array());
    } else if (name == "image") {
        addImage(parent, child);
    } else if (name == "polygon" || name == "polyline") {
        parent[name] = pointsIn(child);
    } else {
        parent[name] =
            isOneOf(name, {"ellipse", "point", "capsule"}) ? Json(true) : std::move(child);
    }
}

/// The reader stands at the element's start.
Json readElement(QXmlStreamReader& reader, int depth, std::string& body) {
    const std::string name = reader.name().toString().toStdString();
    Json element = Json::object();
    for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        const std::string key = attribute.name().toString().toStdString();
        element[key] = attributeValue(key, attribute.value());
    }
    if (depth >= limits::nesting / 2) {
        reader.raiseError("It is nested past the limit.");
    }
    while (!reader.atEnd() && reader.readNext() != QXmlStreamReader::EndElement) {
        if (reader.isCharacters() && (name != "data" || !reader.isWhitespace())) {
            body += reader.text().toString().toStdString();
        } else if (reader.isStartElement()) {
            const std::string inner = reader.name().toString().toStdString();
            std::string text;
            if (Json child = readElement(reader, depth + 1, text);
                !addContents(element, name, inner, child, text)) {
                addChild(element, name, inner, std::move(child));
            }
        }
    }
    return element;
}

Result<Json> readXml(const std::string& bytes) {
    QXmlStreamReader reader(QByteArray::fromStdString(bytes));
    Json root;
    if (std::string body; reader.readNextStartElement()) {
        const std::string name = reader.name().toString().toStdString();
        root = readElement(reader, 0, body);
        root["type"] = name;
    }
    while (!reader.atEnd()) {
        reader.readNext();
    }
    if (reader.hasError()) {
        return Error{"Line " + std::to_string(reader.lineNumber()) + ": " +
                     reader.errorString().toStdString()};
    }
    return root;
}

Result<Json> readJson(const std::string& bytes, const char* listKey) {
    const RecordPtr text = readRecord({}, bytes);
    if (!text->faults.empty()) {
        return Error{"Line " + std::to_string(text->faults.front().position.line) + ": " +
                     text->faults.front().message};
    }
    if (listKey != nullptr && text->value->is_array()) {
        return Json{{listKey, *text->value}};
    }
    return text->value->is_object() ? Result<Json>(*text->value)
                                    : Error{"It holds no group of fields."};
}

Json readEitherForm(const std::filesystem::path& file, const char* listKey) {
    const auto bytes = readFile(file);
    if (bytes && isLfsPointer(*bytes)) {
        throw BadMap(lfsPointerFault);
    }
    const bool isXml =
        isOneOf(lowerCase(file.extension().string()), {".tmx", ".tsx", ".tx", ".xml"});
    auto value = !bytes ? bytes.error() : isXml ? readXml(*bytes) : readJson(*bytes, listKey);
    if (!value) {
        throw BadMap(value.error().message);
    }
    return std::move(*value);
}

} // namespace

Json readMapFile(const std::filesystem::path& file) {
    return readEitherForm(file, nullptr);
}

Json readLinkedFile(const std::filesystem::path& file, const char* listKey) {
    try {
        return readEitherForm(file, listKey);
    } catch (const BadMap& failure) {
        throw BadMap("It needs " + inQuotes(file.filename().string()) + ". " + failure.what());
    }
}

} // namespace playbench::editor
