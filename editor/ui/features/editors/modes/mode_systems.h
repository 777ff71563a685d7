#pragma once

#include <vector>

namespace playbench::editor::ui {

/// Something that a mode can switch on. A new one is a line in the list.
struct ModeSystem {
    /// Where play happens, where enemies come from, how players grow, or what is around a run.
    int column = 0;
    const char* name = "";
    const char* help = "";
    /// The field that switches it, and the part of the mode that sets it up.
    const char* pointer = "";
    const char* settings = "";
    /// As JSON. In `on`, $ stands for a record of `needs`; an empty `off` removes the field.
    const char* on = "true";
    const char* off = "false";
    const char* needs = "";
};

const std::vector<ModeSystem>& modeSystems();

} // namespace playbench::editor::ui
