#pragma once

namespace playbench::editor {

/// The field in which a level or a tileset remembers where it came from, and what came. It is the
/// record's alone: neither a duplicate nor a record that extends it has it.
constexpr auto importField = "$import";

} // namespace playbench::editor
