#pragma once

#include "editor/project/project.h"

#include <set>

namespace playbench::editor {

/// The translations that imports have brought into a language or replaced there, as checksums in
/// its `$import`. They tell an old file from a correction where the file has no checksums itself.
class KnownTranslations {
public:
    /// Empty for null, and for a language that has none.
    explicit KnownTranslations(const RecordPtr& language);

    bool has(const std::string& key, const std::string& text) const;
    void add(const std::string& key, const std::string& text);
    void storeIn(Json& language) const;

private:
    std::set<std::string> checksums_;
};

/// `project`, in which each language knows only the translations that it knew in `earlier`.
Project withTranslationsKnownIn(const Project& earlier, const Project& project);

} // namespace playbench::editor
