#include "editor/exchange/maps/ldtk/ldtk_project.h"
#include "editor/exchange/maps/map_update.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <cmath>

namespace playbench::editor {

namespace {

/// How a background's picture is laid out along one axis, in pixels.
struct BackgroundSpan {
    /// Where in the picture it begins.
    double first = 0;
    double scale = 1;
    /// In the level.
    double length = 0;

    /// A picture that is too short repeats.
    int pixelAt(int position, int size) const {
        const double pixel = std::floor(first + (position + 0.5) / scale);
        return static_cast<int>(pixel - std::floor(pixel / size) * size);
    }

    std::string text() const {
        return formatNumber(first) + " " + formatNumber(scale) + " " + formatNumber(length);
    }
};

using BackgroundSpans = std::array<BackgroundSpan, 2>;

content::Image laidOut(const content::Image& picture, const BackgroundSpans& spans) {
    constexpr std::size_t pixelBytes = 4;
    content::Image image{static_cast<int>(spans[0].length), static_cast<int>(spans[1].length)};
    image.pixels.reserve(pixelBytes * image.width * image.height);
    for (int y = 0; y < image.height; ++y) {
        const std::size_t row = spans[1].pixelAt(y, picture.height);
        for (int x = 0; x < image.width; ++x) {
            image.pixels.append(picture.pixels,
                                pixelBytes *
                                    (row * picture.width + spans[0].pixelAt(x, picture.width)),
                                pixelBytes);
        }
    }
    return image;
}

/// Also moves the layer to where it begins.
BackgroundSpans spansOf(Fields& level, const content::Image& picture, Json& layer) {
    const std::array<double, 2> own = {static_cast<double>(picture.width),
                                       static_cast<double>(picture.height)};
    BackgroundSpans spans = {{{0, 1, own[0]}, {0, 1, own[1]}}};
    if (level.text("bgPos") == "Repeat") {
        const std::array sizes = {level.number("pxWid"), level.number("pxHei")};
        const std::array pivots = {level.number("bgPivotX", 0), level.number("bgPivotY", 0)};
        for (std::size_t axis = 0; axis < spans.size(); ++axis) {
            spans[axis] = {
                std::round(std::clamp(pivots[axis], 0.0, 1.0) * (own[axis] - sizes[axis])), 1,
                sizes[axis]};
        }
    } else if (level.take("__bgPos") != nullptr) {
        Fields place = level.group("__bgPos");
        const std::vector<double> crop = numbersIn(place, "cropRect", 4);
        const std::vector<double> scale = numbersIn(place, "scale", 2);
        const std::vector<double> corner = numbersIn(place, "topLeftPx", 2);
        for (std::size_t axis = 0; axis < spans.size(); ++axis) {
            spans[axis] = {crop[axis], scale[axis], std::round(crop[axis + 2] * scale[axis])};
        }
        setUnless(layer, "offset_x", corner[0], 0);
        setUnless(layer, "offset_y", corner[1], 0);
    }
    return spans;
}

} // namespace

Json ldtkBackgroundOf(LdtkProject& project, Fields& level) {
    constexpr std::int64_t mostPixels = std::int64_t{16} * limits::imageSide * limits::imageSide;
    if (level.text("bgRelPath").empty()) {
        return {};
    }
    const std::filesystem::path file = project.pathOf(level.text("bgRelPath"));
    Json layer = {{"kind", "image"},
                  {"id", std::string(ldtkIdPrefix) + "background"},
                  {"name", "Background"}};
    const auto bytes = readFile(file);
    const auto picture = bytes ? content::measureImage(*bytes) : bytes.error();
    ImageVariant variant;
    if (picture) {
        // An image layer is drawn as it is, so the picture is cropped and scaled here.
        const BackgroundSpans spans = spansOf(level, *picture, layer);
        const bool isAsItIs = spans[0].text() == "0 1 " + std::to_string(picture->width) &&
                              spans[1].text() == "0 1 " + std::to_string(picture->height);
        const bool fits = std::ranges::all_of(spans, [](const BackgroundSpan& span) {
            return span.length >= 1 && span.length <= limits::imageSide && span.scale > 1e-4;
        });
        if (!isAsItIs && fits && project.backgroundPixels < mostPixels) {
            variant = {spans[0].text() + " by " + spans[1].text(),
                       [&project, spans](const content::Image& source) {
                           project.backgroundPixels +=
                               std::llround(spans[0].length * spans[1].length);
                           return laidOut(source, spans);
                       }};
        } else if (!isAsItIs) {
            project.builder.leaveOut(
                "The background of " + level.place() +
                " is drawn at its own size. Scaled, it would be past the limit "
                "of 4,096 pixels a side, or of 256 million pixels in all.");
        }
    }
    layer["image"] = project.builder.bringImage(file, variant);
    return layer;
}

} // namespace playbench::editor
