#include "runtime/content/images/aseprite_user_data.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace playbench::content::aseprite {
namespace {

enum class PropertyType : std::uint8_t {
    Boolean = 1,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Fixed,
    Float,
    Double,
    Text,
    Point,
    Size,
    Rectangle,
    List,
    Map,
    Uuid,
};

std::string uuidText(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const auto value = static_cast<std::uint8_t>(bytes[at]);
        text += at == 4 || at == 6 || at == 8 || at == 10 ? "-" : "";
        text += {digits[value / 16], digits[value % 16]};
    }
    return text;
}

class PropertyReader {
public:
    PropertyReader(Cursor& chunk, PartCount& parts) : chunk_(chunk), parts_(parts) {}

    Result<nlohmann::json> map(int depth) {
        nlohmann::json object = nlohmann::json::object();
        for (std::uint32_t left = chunk_.dword(); left > 0 && !chunk_.ranOut(); --left) {
            const std::string name = chunk_.text();
            auto property = value(chunk_.word(), depth + 1);
            if (!property) {
                return property;
            }
            object[name] = std::move(*property);
        }
        return object;
    }

private:
    Result<nlohmann::json> list(int depth) {
        nlohmann::json array = nlohmann::json::array();
        const std::uint32_t count = chunk_.dword();
        const int sharedType = chunk_.word();
        for (std::uint32_t index = 0; index < count && !chunk_.ranOut(); ++index) {
            auto element = value(sharedType != 0 ? sharedType : chunk_.word(), depth + 1);
            if (!element) {
                return element;
            }
            array.push_back(std::move(*element));
        }
        return array;
    }

    Result<nlohmann::json> value(int number, int depth) {
        if (const Status counted = parts_.add(1); !counted) {
            return counted.error();
        }
        if (depth > limits::nesting) {
            return Error{"User properties are nested more deeply than the limit of 64."};
        }
        if (number < 1 || number > static_cast<int>(PropertyType::Uuid)) {
            return Error{"A user property has the unknown type " + std::to_string(number) + "."};
        }
        const auto type = static_cast<PropertyType>(number);
        if (type == PropertyType::List) {
            return list(depth);
        }
        return type == PropertyType::Map ? map(depth) : Result<nlohmann::json>(plain(type));
    }

    nlohmann::json plain(PropertyType type) {
        constexpr double fixedOne = 65536;
        constexpr std::size_t uuidBytes = 16;
        switch (type) {
        case PropertyType::Boolean:
            return chunk_.byte() != 0;
        case PropertyType::Int8:
            return static_cast<std::int8_t>(chunk_.byte());
        case PropertyType::Uint8:
            return chunk_.byte();
        case PropertyType::Int16:
            return chunk_.signedWord();
        case PropertyType::Uint16:
            return chunk_.word();
        case PropertyType::Int32:
            return chunk_.signedDword();
        case PropertyType::Uint32:
            return chunk_.dword();
        case PropertyType::Int64:
            return static_cast<std::int64_t>(chunk_.number(8));
        case PropertyType::Uint64:
            return chunk_.number(8);
        case PropertyType::Fixed:
            return chunk_.signedDword() / fixedOne;
        case PropertyType::Float:
            return std::bit_cast<float>(chunk_.dword());
        case PropertyType::Double:
            return std::bit_cast<double>(chunk_.number(8));
        case PropertyType::Point:
            return numbersNamed({"x", "y"});
        case PropertyType::Size:
            return numbersNamed({"width", "height"});
        case PropertyType::Rectangle:
            return numbersNamed({"x", "y", "width", "height"});
        case PropertyType::Uuid:
            return uuidText(chunk_.take(uuidBytes));
        default:
            return chunk_.text();
        }
    }

    nlohmann::json numbersNamed(std::initializer_list<const char*> names) {
        nlohmann::json object;
        for (const char* name : names) {
            object[name] = chunk_.signedDword();
        }
        return object;
    }

    Cursor& chunk_;
    PartCount& parts_;
};

} // namespace

Result<UserData> readUserData(Cursor& chunk, const ExternalNames& names, PartCount& parts) {
    constexpr std::uint32_t hasText = 1;
    constexpr std::uint32_t hasColor = 2;
    constexpr std::uint32_t hasProperties = 4;
    const std::uint32_t flags = chunk.dword();
    UserData data;
    if ((flags & hasText) != 0) {
        data.text = chunk.text();
    }
    if ((flags & hasColor) != 0) {
        data.color = chunk.pixel();
    }
    if ((flags & hasProperties) == 0) {
        return data;
    }
    chunk.skip(4); // Their size in bytes.
    nlohmann::json maps = nlohmann::json::object();
    for (std::uint32_t left = chunk.dword(); left > 0 && !chunk.ranOut(); --left) {
        const std::uint32_t owner = chunk.dword();
        const Status counted = parts.add(1);
        auto map = counted ? PropertyReader(chunk, parts).map(0) : counted.error();
        if (!map) {
            return map.error();
        }
        const auto name = names.find(owner);
        maps[owner == 0            ? ""
             : name != names.end() ? name->second
                                   : std::to_string(owner)] = std::move(*map);
    }
    data.properties = std::make_shared<const nlohmann::json>(std::move(maps));
    return data;
}

} // namespace playbench::content::aseprite
