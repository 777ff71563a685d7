#include "runtime/player/drawing/sprite.h"

#include <algorithm>
#include <array>

namespace playbench::player {
namespace {

/// The pixels of the image that one pixel of the result covers, along one axis.
std::pair<int, int> covered(int start, int length, int index, int count) {
    const int first = start + index * length / count;
    return {first, std::max(first + 1, start + (index + 1) * length / count)};
}

Rgba averageOf(const content::Image& image, std::pair<int, int> across, std::pair<int, int> down) {
    std::array<double, 4> sums{};
    for (int y = down.first; y < down.second; ++y) {
        for (int x = across.first; x < across.second; ++x) {
            const std::size_t at = (static_cast<std::size_t>(y) * image.width + x) * 4;
            const double alpha = static_cast<std::uint8_t>(image.pixels[at + 3]);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                sums.at(channel) += alpha * static_cast<std::uint8_t>(image.pixels[at + channel]);
            }
            sums[3] += alpha;
        }
    }
    const auto mean = [](double sum, double count) {
        return static_cast<std::uint8_t>(count > 0 ? sum / count : 0);
    };
    return {mean(sums[0], sums[3]), mean(sums[1], sums[3]), mean(sums[2], sums[3]),
            mean(sums[3], (across.second - across.first) * (down.second - down.first))};
}

} // namespace

Pixels cutFrame(const content::Image& image, const SpriteFrame& wanted) {
    const int width = std::max(1, image.width / wanted.columns);
    const int height = std::max(1, image.height / wanted.rows);
    const int left = std::min(wanted.frame % wanted.columns * width, image.width - width);
    const int top = std::min(wanted.frame / wanted.columns * height, image.height - height);
    const int longer = std::max(width, height);
    Pixels result{
        std::max(1, wanted.size * width / longer), std::max(1, wanted.size * height / longer), {}};
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            const int column = wanted.isMirrored ? result.width - 1 - x : x;
            const Rgba plain = averageOf(image, covered(left, width, column, result.width),
                                         covered(top, height, y, result.height));
            Rgba tinted = plain.mixed(wanted.tint, static_cast<float>(wanted.tint.alpha) / 255);
            tinted.alpha = plain.alpha;
            result.values.push_back(tinted.argb());
        }
    }
    return result;
}

Pixels resized(const content::Image& image, int width, int height) {
    Pixels result{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            result.values.push_back(averageOf(image, covered(0, image.width, x, width),
                                              covered(0, image.height, y, height))
                                        .argb());
        }
    }
    return result;
}

} // namespace playbench::player
