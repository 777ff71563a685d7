#pragma once

#include "editor/exchange/maps/reimport/map_job.h"

#include <functional>

namespace playbench::editor {

/// A picture that is made from a file's, such as a sheet with its last column filled out.
struct ImageVariant {
    /// Tells it from the file's other variants. Empty for the picture as it is.
    std::string name = {};
    std::function<content::Image(const content::Image&)> make = {};
};

/// Copies a map's images into the project, each to the path that it had the last time.
class ImageImport {
public:
    explicit ImageImport(MapJob& job) : job_(job) {}

    /// Returns its path in the project.
    std::string bring(const std::filesystem::path& source, const ImageVariant& variant);
    /// For the mark of a record that the file gives like this.
    std::map<std::string, MapOrigin> originsIn(const Json& record) const;

private:
    using Claims = std::multimap<std::string, MapOrigin>;

    const Claims& claims();
    std::string ownImageAt(const std::filesystem::path& source, const Result<std::string>& bytes);
    std::string claimedPath(const MapOrigin& origin, const std::string& extension);
    std::string freePath(const std::filesystem::path& source, const std::string& extension,
                         const MapOrigin& origin);
    bool isOursAlone(const std::string& path, const MapOrigin& origin);
    void copy(const std::string& path, const MapOrigin& origin, std::string bytes);

    MapJob& job_;
    /// What the project's marks say of each path.
    std::optional<Claims> claims_;
    std::map<std::pair<std::filesystem::path, std::string>, std::string> paths_;
    std::map<std::string, MapOrigin> brought_;
    /// The same paths in lower case, since some systems do not tell cases apart.
    std::set<std::string> takenPaths_;
};

} // namespace playbench::editor
