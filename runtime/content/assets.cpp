#include "runtime/content/assets.h"

#include "runtime/base/files.h"
#include "runtime/base/limits.h"
#include "runtime/base/wording.h"
#include "runtime/content/images/aseprite.h"

#include <stb_image.h>

#include <memory>

namespace playbench::content {
namespace {

Error missingAsset(const std::string& path) {
    return {"There is no file " + inQuotes(path) + ".", Fault::Io};
}

const stbi_uc* dataOf(const std::string& bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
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

Result<Image> measureImage(const std::string& bytes) {
    if (aseprite::isAseprite(bytes)) {
        return aseprite::measure(bytes);
    }
    Image image;
    if (stbi_info_from_memory(dataOf(bytes), static_cast<int>(bytes.size()), &image.width,
                              &image.height, nullptr) == 0) {
        return Error{"It is not a PNG, JPEG or Aseprite image."};
    }
    if (image.width > limits::imageSide || image.height > limits::imageSide) {
        return Error{"It is larger than the limit of 4,096 pixels a side."};
    }
    return image;
}

Result<Image> decodeImage(const std::string& bytes) {
    if (aseprite::isAseprite(bytes)) {
        const auto file = aseprite::read(bytes);
        return file ? aseprite::render(*file, 0) : file.error();
    }
    auto image = measureImage(bytes);
    if (!image) {
        return image;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(dataOf(bytes), static_cast<int>(bytes.size()), &image->width,
                              &image->height, nullptr, 4),
        stbi_image_free);
    if (!pixels) {
        return Error{"It is damaged or cut short."};
    }
    image->pixels.assign(reinterpret_cast<const char*>(pixels.get()),
                         static_cast<std::size_t>(image->width) * image->height * 4);
    return image;
}

} // namespace playbench::content
