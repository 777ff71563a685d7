#pragma once

#include "runtime/content/json.h"

#include <nlohmann/json.hpp>

#include <set>
#include <stdexcept>

namespace playbench::editor {

/// Ends the reading of a map from any depth. planMapImport turns it into an Error.
class BadMap : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An object in another program's file. It refuses a value of the wrong kind by name, and knows
/// which fields nobody has asked for, so that none is dropped quietly.
class Fields {
public:
    /// `place` names it in messages, such as "the layer 'Ground'". The object must outlive this.
    Fields(const Json& object, std::string place);

    const std::string& place() const { return place_; }
    [[noreturn]] void fail(const std::string& cause) const;

    /// Null if it is absent or null.
    const Json* take(const std::string& key);
    void skip(std::initializer_list<const char*> keys);

    /// Without `otherwise`, the field is required.
    double number(const std::string& key, std::optional<double> otherwise = {});
    int whole(const std::string& key, std::optional<int> otherwise = {});
    std::string text(const std::string& key);
    bool flag(const std::string& key, bool otherwise = false);
    const Json& list(const std::string& key);
    /// Empty if it is absent.
    Fields group(const std::string& key);

    /// What has not been asked for.
    Json rest() const;

private:
    const Json& object_;
    std::string place_;
    std::set<std::string> taken_;
};

} // namespace playbench::editor
