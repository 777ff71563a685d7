#pragma once

#include "runtime/base/result.h"

#include <filesystem>
#include <functional>
#include <map>

/// The images and sounds that records name, by paths such as "assets/hero.png".
namespace playbench::content {

using AssetReader = std::function<Result<std::string>(const std::string& path)>;

AssetReader noAssets();

/// Refuses a path that leads out of the project, also through a link.
AssetReader assetsInFolder(const std::filesystem::path& project);

AssetReader assetsInMemory(std::map<std::string, std::string> bytesByPath);

/// Pixels of 4 bytes (red, green, blue, alpha), row by row.
struct Image {
    int width = 0;
    int height = 0;
    std::string pixels = {};
};

/// Reads only the header, so the pixels stay empty. Refuses an image past the limit.
Result<Image> measureImage(const std::string& bytes);

Result<Image> decodeImage(const std::string& bytes);

} // namespace playbench::content
