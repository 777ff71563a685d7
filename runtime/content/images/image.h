#pragma once

#include "runtime/base/result.h"

#include <string>

/// Decodes PNG, JPEG and Aseprite files.
namespace playbench::content {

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
