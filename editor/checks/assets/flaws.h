#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Tells whether the player could use a file. As in the player, the content counts and the name
/// does not. Sounds and fonts are judged by their structure, because their decoders come with SDL,
/// which a pipeline does not have.
namespace playbench::editor {

struct AssetFlaw {
    /// Such as "It is cut short."
    std::string cause;
    /// Whether the player still uses the part that is there.
    bool isPartial = false;
};

/// `kind` is a field's `x-asset`. An image is decoded, but only once while its bytes stay the same.
std::optional<AssetFlaw> flawInAsset(const std::string& kind, const std::string& path,
                                     const std::string& bytes);

/// `path` tells only of tracker modules, many of which have no signature.
std::optional<AssetFlaw> flawInSound(const std::string& path, std::string_view bytes);
std::optional<AssetFlaw> flawInFont(std::string_view bytes);

/// The numbers and marks of a binary file. What lies past its end reads as nothing.
class BinaryView {
public:
    explicit BinaryView(std::string_view bytes) : bytes_(bytes) {}

    std::uint64_t size() const { return bytes_.size(); }
    std::string_view text(std::uint64_t at, std::size_t count) const {
        return at < size() ? bytes_.substr(at, count) : std::string_view();
    }
    bool has(std::uint64_t at, std::string_view mark) const {
        return text(at, mark.size()) == mark;
    }
    std::uint32_t byte(std::uint64_t at) const {
        return at < size() ? static_cast<std::uint8_t>(bytes_[at]) : 0;
    }
    /// Of up to 4 bytes.
    std::uint32_t bigEndian(std::uint64_t at, int count) const {
        return count == 0 ? 0 : bigEndian(at, count - 1) << 8U | byte(at + count - 1);
    }
    std::uint32_t littleEndian(std::uint64_t at, int count) const {
        return count == 0 ? 0 : littleEndian(at + 1, count - 1) << 8U | byte(at);
    }

private:
    std::string_view bytes_;
};

} // namespace playbench::editor
