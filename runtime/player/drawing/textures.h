#pragma once

#include "runtime/content/content.h"
#include "runtime/player/drawing/renderer.h"
#include "runtime/player/drawing/sprite.h"
#include "runtime/player/drawing/tile_textures.h"

#include <map>
#include <string>
#include <unordered_map>

namespace playbench::player {

/// A cache of textures. A software renderer is several times faster with a sprite that is
/// already tinted, sized and turned than with one that it has to change.
class Textures {
public:
    Textures(Renderer& renderer, content::AssetReader assets);
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;

    /// The radius is rounded to half a pixel, and the heading to a 32nd of a turn.
    const Texture& figure(Figure figure);
    const Texture& panel(int width, int height, int corner, int borderWidth, Rgba fill,
                         Rgba border);
    /// Its handle is null if the image is missing or damaged.
    const Texture& sprite(const SpriteFrame& frame);
    /// Its handle is null if there is no art for it.
    const Texture& tile(const TileLook& look);
    /// Tiles are known by their tileset's address, so this holds on to the level's tilesets, and
    /// forgets the tiles when they are others.
    void keepTilesOf(const content::ContentPtr& all, const content::LevelDef& level);
    /// An asset; the built-in font serves if it is empty or cannot be read.
    void setFont(const std::string& path);

    /// One line. Its handle is null if there is nothing to draw.
    const Texture& text(const std::string& line, Font font, Rgba color);

    /// Forgets everything once too much has piled up. Call it between frames.
    void trim();

private:
    Texture upload(const Pixels& pixels);

    Renderer& renderer_;
    content::AssetReader assets_;
    /// The project's font and its file; both empty for the built-in one.
    std::string fontPath_;
    std::string fontFile_;
    content::TileArt art_;
    content::ContentPtr tilesContent_;
    std::vector<const content::TilesetDef*> tilesets_;
    std::map<TileLook, Texture> tiles_;
    std::map<SpriteFrame, Texture> sprites_;
    std::unordered_map<std::uint64_t, Texture> figures_;
    std::map<std::tuple<int, int, int, int, Rgba, Rgba>, Texture> panels_;
    std::map<std::tuple<std::string, Font, Rgba>, Texture> texts_;
    std::size_t pixelCount_ = 0;
};

} // namespace playbench::player
