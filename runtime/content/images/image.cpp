#include "runtime/content/images/image.h"

#include "runtime/base/limits.h"
#include "runtime/content/images/aseprite.h"

#include <stb_image.h>

#include <memory>

namespace playbench::content {
namespace {

const stbi_uc* dataOf(const std::string& bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

} // namespace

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
