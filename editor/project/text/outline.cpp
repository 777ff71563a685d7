#include "editor/project/text/outline.h"

#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

/// nlohmann reports tokens without positions, so this follows them through the text.
class Outline::Reader final : public Json::json_sax_t {
public:
    explicit Reader(Outline& outline) : outline_(outline), text_(outline.text_) {}

    bool null() override { return scalar("nul"); }
    bool boolean(bool /*value*/) override { return scalar("truefals"); }
    bool number_integer(std::int64_t /*value*/) override { return scalar("-0123456789"); }
    bool number_unsigned(std::uint64_t /*value*/) override { return scalar("0123456789"); }
    bool number_float(double /*value*/, const std::string& text) override {
        cursor_ = beginValue() + text.size();
        return true;
    }
    bool string(std::string& /*value*/) override {
        skipString(beginValue());
        return true;
    }
    bool binary(Json::binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        pointer_ = childPointer(open_.back().pointer, name);
        key_ = nextToken();
        skipString(*key_);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        return fail(error.what());
    }

private:
    struct Open {
        std::string pointer;
        std::size_t offset = 0;
        std::size_t entries = 0;
    };

    std::size_t nextToken() const { return text_.find_first_not_of(" \t\r\n,:", cursor_); }

    std::size_t beginValue() {
        const std::size_t start = nextToken();
        if (!open_.empty() && !key_) {
            pointer_ = childPointer(open_.back().pointer, open_.back().entries++);
        }
        outline_.offsets_[pointer_] = {key_.value_or(start), start};
        key_.reset();
        return start;
    }

    bool scalar(std::string_view characters) {
        cursor_ = std::min(text_.find_first_not_of(characters, beginValue()), text_.size());
        return true;
    }

    void skipString(std::size_t quote) {
        for (cursor_ = quote + 1; text_[cursor_] != '"'; ++cursor_) {
            cursor_ += text_[cursor_] == '\\' ? 1 : 0;
        }
        ++cursor_;
    }

    bool open() {
        const std::size_t start = beginValue();
        open_.push_back({pointer_, start});
        cursor_ = start + 1;
        return std::ssize(open_) <= limits::nesting || fail("too deep");
    }

    bool close() {
        cursor_ = nextToken() + 1;
        open_.pop_back();
        return true;
    }

    bool fail(const std::string& cause) {
        outline_.failure_ = {cursor_,
                             open_.empty() ? std::nullopt : std::optional(open_.back().offset),
                             key_.has_value(), cause};
        return false;
    }

    Outline& outline_;
    std::string_view text_;
    std::size_t cursor_ = 0;
    std::string pointer_;
    std::optional<std::size_t> key_;
    std::vector<Open> open_;
};

Outline::Outline(std::string text) : text_(std::move(text)) {
    Reader reader(*this);
    Json::sax_parse(text_, &reader);

    constexpr std::size_t stride = 256;
    Position position;
    for (std::size_t offset = 0; offset <= text_.size(); ++offset) {
        if (position.column == 1 || offset % stride == 0) {
            landmarks_.emplace_hint(landmarks_.end(), offset, position);
        }
        if (text_[offset] == '\n' || (text_[offset] == '\r' && text_[offset + 1] != '\n')) {
            position = {position.line + 1, 1};
        } else {
            position.column += static_cast<int>(characterCount({&text_[offset], 1}));
        }
    }
}

Position Outline::positionAt(std::size_t offset) const {
    auto [start, position] = *std::prev(landmarks_.upper_bound(offset));
    position.column +=
        static_cast<int>(characterCount(std::string_view(text_).substr(start, offset - start)));
    return position;
}

Position Outline::positionOf(std::string pointer, bool inKey) const {
    while (!pointer.empty() && !offsets_.contains(pointer)) {
        pointer = parentPointer(pointer);
        inKey = true;
    }
    const auto found = offsets_.find(pointer);
    if (found == offsets_.end()) {
        return {};
    }
    return positionAt(inKey ? found->second.key : found->second.value);
}

} // namespace playbench::editor
