#pragma once

#include "playbench/script.h"

#include <filesystem>

namespace playbench {

/// An exported bundle. It does not change, copies share it, and any thread may use it.
///
/// A `path` is a type, an id and then the steps to a field, as in "enemies/walker/max_health" or
/// "wave_tables/main/waves/0/group_size". The project's settings are "project/project".
class Bundle {
public:
    /// Reads all of it, and checks its hashes.
    static Result<Bundle> open(const std::filesystem::path& file);

    const std::string& name() const;
    const std::string& contentHash() const;

    /// The types for "", a type's ids, an object's keys, or a list's positions.
    Result<std::vector<std::string>> keys(std::string_view path) const;
    /// A number, a formula's result, or 1 or 0 for true or false.
    Result<double> number(std::string_view path, const Facts& facts = {}) const;
    Result<std::string> text(std::string_view path) const;
    /// Any value, for the game's own JSON library.
    Result<std::string> json(std::string_view path) const;
    /// The bytes of an entry, such as "assets/hero.png" or "strings/de.json". They last as long as
    /// any copy of the bundle.
    Result<std::string_view> file(const std::string& entry) const;

private:
    friend class Simulation;
    struct Data;
    Bundle() = default;

    std::shared_ptr<const Data> data_;
};

} // namespace playbench
