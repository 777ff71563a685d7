#include "runtime/content/assets.h"

#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <memory>

namespace playbench::content {
namespace {

Error missingAsset(const std::string& path) {
    return {"There is no file " + inQuotes(path) + ".", Fault::Io};
}

} // namespace

AssetReader noAssets() {
    return assetsInMemory({});
}

AssetReader assetsInFolder(const std::filesystem::path& project) {
    std::error_code ignored;
    return [root = std::filesystem::canonical(project, ignored)](
               const std::string& path) -> Result<std::string> {
        std::error_code failure;
        const auto file = std::filesystem::canonical(root / path, failure);
        if (failure || path.find('\0') != std::string::npos) {
            return missingAsset(path);
        }
        if (*file.lexically_relative(root).begin() == "..") {
            return Error{inQuotes(path) + " leads out of the project. Copy the file into it."};
        }
        return readFile(file);
    };
}

AssetReader assetsInMemory(std::map<std::string, std::string> bytesByPath) {
    return [files = std::make_shared<const std::map<std::string, std::string>>(
                std::move(bytesByPath))](const std::string& path) -> Result<std::string> {
        const auto file = files->find(path);
        return file != files->end() ? Result<std::string>(file->second) : missingAsset(path);
    };
}

} // namespace playbench::content
