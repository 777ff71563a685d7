#pragma once

#include "runtime/player/sdl/picture.h"

#include <QImage>

/// Between the runtime's pictures and Qt's.
namespace playbench::editor::ui {

/// Makes the picture anew unless it has this size.
inline void fitPicture(std::unique_ptr<player::Picture>& picture, QSize pixels,
                       const content::AssetReader& assets) {
    if (!picture || QSize(picture->width(), picture->height()) != pixels) {
        picture = std::make_unique<player::Picture>(pixels.width(), pixels.height(), assets);
    }
}

/// It shares the picture's pixels.
inline QImage imageOf(player::Picture& picture) {
    return {reinterpret_cast<const uchar*>(picture.pixels().data()), picture.width(),
            picture.height(), QImage::Format_RGB32};
}

} // namespace playbench::editor::ui
