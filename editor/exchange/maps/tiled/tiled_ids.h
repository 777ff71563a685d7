#pragma once

#include "editor/exchange/maps/tiled/tiled_carried.h"

#include <map>

/// Tiled knows layers and objects by numbers, and we by ids. Number 7 is `tiled_7`, and any other
/// id travels in a property.

namespace playbench::editor {

/// The ids of a map's layers, or of its objects.
class TiledIds {
public:
    explicit TiledIds(const std::vector<const Json*>& parts);

    const std::string& idOf(const Json& part) const { return ids_.at(&part); }
    const std::map<int, std::string>& byNumber() const { return byNumber_; }
    /// Empty unless the id stands for something that had none when it was extracted.
    std::optional<int> madeUpNumberOf(const std::string& id) const {
        const auto number = madeUp_.find(id);
        return number != madeUp_.end() ? std::optional(number->second) : std::nullopt;
    }

private:
    std::map<const Json*, std::string> ids_;
    std::map<int, std::string> byNumber_;
    std::map<std::string, int> madeUp_;
};

/// The way back.
class TiledNumbering {
public:
    /// With every id, before the first number is given.
    void reserve(const std::string& id);
    int numberFor(const std::string& id);
    int next() const { return next_; }

    /// Sets a part's number and, if that does not tell the id, the property.
    static void mark(Json& part, int number, const std::string& id);

private:
    int next_ = 1;
    std::set<int> taken_;
};

} // namespace playbench::editor
