#pragma once

#include "runtime/content/images/aseprite_user_data.h"

namespace playbench::content::aseprite {

/// What the header says about the layer chunks.
struct LayerFormat {
    bool hasOpacity = false;
    bool groupsHaveOpacity = false;
};

/// Adds chunks to a file's last frame. Chunks of unknown types are passed over, as the format asks.
class ChunkReader {
public:
    ChunkReader(File& file, LayerFormat format) : file_(file), format_(format) {}

    /// `bytes` come after the chunk's size and type.
    Status read(int type, std::string_view bytes);

private:
    Status dispatch(int type, Cursor& chunk);
    Status readLayer(Cursor& chunk);
    Status readCel(Cursor& chunk);
    Status link(Cel& cel, int layer, int frame) const;
    Status readPalette(Cursor& chunk);
    Status readOldPalette(Cursor& chunk, int brightest);
    Palette& paletteToChange();
    Status readTags(Cursor& chunk);
    Status readSlice(Cursor& chunk);
    Status readTileset(Cursor& chunk);
    Status readExternalNames(Cursor& chunk);
    Status attachUserData(Cursor& chunk);

    File& file_;
    LayerFormat format_;
    PartCount parts_;
    ExternalNames externalNames_;
    /// The groups that the next layer can be in, from the outermost.
    std::vector<int> openGroups_;
    bool hasNewPalette_ = false;
    /// The palette that was last changed, and the number of frames then.
    std::shared_ptr<Palette> palette_;
    std::size_t paletteFrames_ = 0;
    /// The owners of the user data chunks that follow, the next one last. After them come the tiles
    /// of `tileOwner_`.
    std::vector<UserData*> owners_ = {&file_.userData};
    Tileset* tileOwner_ = nullptr;
    std::uint32_t nextTile_ = 0;
};

} // namespace playbench::content::aseprite
