#include "editor/exchange/maps/tiled/tiled_xml.h"

#include <QXmlStreamWriter>

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor {

namespace {

QString xmlTextOf(const Json& value) {
    if (value.is_boolean()) {
        return value == true ? "1" : "0";
    }
    return QString::fromStdString(value.is_string() ? value.get<std::string>() : value.dump());
}

/// `none` is left empty.
QString xmlListOf(const Json& numbers, const Json& none = {}) {
    QStringList texts;
    for (const Json& number : numbers) {
        texts += number == none ? QString() : xmlTextOf(number);
    }
    return texts.join(',');
}

class TmxWriter {
public:
    explicit TmxWriter(QByteArray& bytes) : xml_(&bytes) {
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(1);
    }

    void writeMap(const Json& map) {
        xml_.writeStartDocument();
        writeElement("map", map);
        xml_.writeEndDocument();
    }

private:
    void writeElement(const QString& name, const Json& part) {
        if (!part.is_object()) {
            return;
        }
        xml_.writeStartElement(name);
        writeAttributes(name, part);
        writeProperties(part.value("properties", Json()));
        writeImage(part);
        writeLists(part);
        writeShapes(name, part);
        if (name == "layer") {
            writeData(part);
        }
        xml_.writeEndElement();
    }

    void writeAttributes(const QString& name, const Json& part) {
        static const std::set<std::string> elements = {
            "image", "imagewidth", "imageheight", "transparentcolor", "ellipse",
            "point", "capsule",    "text",        "startx",           "starty"};
        const bool hasOwnType = name == "object" || name == "tile" || name == "wangset";
        for (const auto& [key, value] : part.get_ref<const Json::object_t&>()) {
            const bool isName =
                !key.empty() &&
                key.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
            if (key == "wangid" || key == "terrain") {
                xml_.writeAttribute(QString::fromStdString(key), xmlListOf(value, -1));
            } else if (isName && !value.is_structured() && !elements.contains(key) &&
                       (key != "type" || hasOwnType)) {
                xml_.writeAttribute(QString::fromStdString(key), xmlTextOf(value));
            }
        }
    }

    void writeProperties(const Json& list) {
        if (list.is_array() && !list.empty()) {
            xml_.writeStartElement("properties");
            for (const Json& property : list) {
                writeProperty("property", property);
            }
            xml_.writeEndElement();
        }
    }

    void writeProperty(const QString& name, const Json& property) {
        static const Json none = "";
        const Json* found = findChild(property, "value");
        const Json& value = found != nullptr ? *found : none;
        xml_.writeStartElement(name);
        for (const char* key : {"name", "type", "propertytype"}) {
            if (const std::string text = textOf(property, key); !text.empty()) {
                xml_.writeAttribute(key, QString::fromStdString(text));
            }
        }
        if (const Json* members = findChild(property, "members")) {
            writeProperties(*members);
        } else if (value.is_array()) {
            for (const Json& item : value) {
                writeProperty("item", item);
            }
        } else {
            xml_.writeAttribute("value",
                                xmlTextOf(value.is_boolean() ? Json(value.dump()) : value));
        }
        xml_.writeEndElement();
    }

    void writeImage(const Json& part) {
        if (textOf(part, "image").empty()) {
            return;
        }
        xml_.writeEmptyElement("image");
        for (const auto& [key, attribute] : {std::pair{"image", "source"},
                                             {"imagewidth", "width"},
                                             {"imageheight", "height"},
                                             {"transparentcolor", "trans"}}) {
            if (const Json* value = findChild(part, key)) {
                xml_.writeAttribute(attribute, xmlTextOf(*value));
            }
        }
    }

    void writeLists(const Json& part) {
        struct List {
            const char* key;
            const char* element;
            /// The element around them, if there is one.
            const char* outer = nullptr;
        };
        for (const List& list : {List{"tilesets", "tileset"},
                                 {"terrains", "terrain", "terraintypes"},
                                 {"tiles", "tile"},
                                 {"wangsets", "wangset", "wangsets"},
                                 {"colors", "wangcolor"},
                                 {"wangtiles", "wangtile"},
                                 {"animation", "frame", "animation"},
                                 {"objects", "object"},
                                 {"layers", ""}}) {
            const Json* entries = findChild(part, list.key);
            if (entries == nullptr) {
                continue;
            }
            if (list.outer != nullptr) {
                xml_.writeStartElement(list.outer);
            }
            for (const Json& entry : *entries) {
                const std::string type = textOf(entry, "type");
                writeElement(*list.element != '\0' ? list.element
                             : type == "tilelayer" ? "layer"
                                                   : type.c_str(),
                             entry);
            }
            if (list.outer != nullptr) {
                xml_.writeEndElement();
            }
        }
    }

    void writeShapes(const QString& name, const Json& part) {
        for (const char* key : {"tileoffset", "grid", "transformations", "objectgroup", "text"}) {
            if (const Json* inner = findChild(part, key); inner != nullptr && name != "text") {
                writeElement(key, *inner);
            }
        }
        if (name == "text") {
            xml_.writeCharacters(QString::fromStdString(textOf(part, "text")));
        }
        for (const char* key : {"ellipse", "point", "capsule"}) {
            if (part.value(key, Json()) == true) {
                xml_.writeEmptyElement(key);
            }
        }
        for (const char* key : {"polygon", "polyline"}) {
            QStringList points;
            for (const Json& point : part.value(key, Json())) {
                points += xmlListOf(point);
            }
            if (!points.empty()) {
                xml_.writeEmptyElement(key);
                xml_.writeAttribute("points", points.join(' '));
            }
        }
    }

    void writeData(const Json& layer) {
        xml_.writeStartElement("data");
        xml_.writeAttribute("encoding", "csv");
        if (const Json* chunks = findChild(layer, "chunks")) {
            for (const Json& chunk : *chunks) {
                xml_.writeStartElement("chunk");
                writeAttributes("chunk", chunk);
                writeCells(chunk);
                xml_.writeEndElement();
            }
        } else {
            writeCells(layer);
        }
        xml_.writeEndElement();
    }

    void writeCells(const Json& block) {
        const Json& numbers = block.at("data");
        const std::size_t width = block.at("width");
        std::string text;
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            text += index == 0 ? "\n" : index % width == 0 ? ",\n" : ",";
            text += std::to_string(numbers[index].get<std::uint32_t>());
        }
        xml_.writeCharacters(QString::fromStdString(text) + '\n');
    }

    QXmlStreamWriter xml_;
};

} // namespace

std::string tmxOf(const Json& map) {
    QByteArray bytes;
    TmxWriter(bytes).writeMap(map);
    return bytes.toStdString();
}

} // namespace playbench::editor
