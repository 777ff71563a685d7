#pragma once

#include <QLockFile>

#include <filesystem>
#include <string>
#include <vector>

namespace playbench::editor {

/// Marks a project's folder as open in this editor for as long as it lives. It keeps nobody out.
class Presence {
public:
    explicit Presence(const std::filesystem::path& folder);

    /// The other editors that have it open, each as "process 4711 on host". Removes the marks of
    /// those that have ended.
    std::vector<std::string> others() const;

private:
    std::filesystem::path folder_;
    QString name_;
    QLockFile mark_;
};

} // namespace playbench::editor
