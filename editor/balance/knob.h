#pragma once

#include "editor/project/editing/edits.h"

namespace playbench::editor {

/// Fields that a sweep or a search may set, between two bounds.
struct Knob {
    std::string path;
    std::vector<Location> fields;
    double low = 0;
    double high = 0;
    /// Whether its setting multiplies what the fields hold, and does not replace it.
    bool isFactor = false;
    bool isWhole = false;
    /// The setting at which the project is as it is. It may be out of bounds.
    double present = 1;

    /// The nearest setting in bounds that a person would type.
    double rounded(double setting) const;
    /// "12" or "×1.5"
    std::string text(double setting) const;
};

/// "enemies/walker/contact_damage=5..20" sets a number. With an x, as in
/// "enemies/*/max_health=0.5..3x", it multiplies numbers and formulas, and * is every record or
/// entry.
Result<Knob> readKnob(const Project& project, const std::string& text);

/// One step that gives each knob its setting.
Edit turnKnobs(const Project& project, const std::vector<Knob>& knobs,
               const std::vector<double>& settings);

} // namespace playbench::editor
