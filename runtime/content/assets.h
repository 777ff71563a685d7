#pragma once

#include "runtime/base/result.h"
#include "runtime/content/images/image.h"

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

} // namespace playbench::content
