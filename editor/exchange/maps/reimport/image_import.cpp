#include "editor/exchange/maps/reimport/image_import.h"

#include "editor/exchange/sheets/row_ids.h"
#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

#include <stb_image_write.h>

namespace playbench::editor {

namespace {

std::string hashOfImage(const std::string& bytes) {
    return hashText(hashBytes(bytes));
}

Result<std::string> variantOf(const std::string& bytes, const ImageVariant& variant) {
    const auto source = variant.make ? content::decodeImage(bytes) : content::measureImage(bytes);
    if (!source || !variant.make) {
        return source ? Result<std::string>(bytes) : source.error();
    }
    const content::Image image = variant.make(*source);
    std::string png;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, image.width, image.height, 4, image.pixels.data(), 0);
    return png;
}

std::string_view fileNameOf(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

} // namespace

std::string ImageImport::bring(const std::filesystem::path& source, const ImageVariant& variant) {
    std::string& path = paths_[{source.lexically_normal(), variant.name}];
    if (!path.empty()) {
        return path;
    }
    const auto read = readFile(source);
    if (path = variant.make ? "" : ownImageAt(source, read); !path.empty()) {
        job_.bids.win(path, Bids::certain, brought_.contains(path));
        return path;
    }
    auto bytes = read ? variantOf(*read, variant) : read;
    const MapOrigin origin = {job_.files.nameOf(source), variant.name, "",
                              bytes ? hashOfImage(*bytes) : ""};
    const std::string own = variant.make ? "" : idFromText(source.extension().string());
    const std::string extension = "." + (own.empty() ? "png" : own);
    path = claimedPath(origin, extension);
    path = path.empty() ? freePath(source, extension, origin) : path;
    brought_[path] = origin;
    takenPaths_.insert(lowerCase(path));
    if (bytes) {
        copy(path, origin, std::move(*bytes));
        return path;
    }
    if (const auto known = claims().find(path); known != claims().end()) {
        brought_[path].baseline = known->second.baseline;
    }
    job_.note(Severity::Warning, "missing-asset",
              "The image " + inQuotes(source.filename().string()) + " was not copied. " +
                  (read ? bytes.error().message : "It is not where the map says.") +
                  (job_.project.assets()(path) ? " The project keeps its " : " Put it at ") + path +
                  ".");
    return path;
}

std::map<std::string, MapOrigin> ImageImport::originsIn(const Json& record) const {
    std::map<std::string, MapOrigin> origins;
    for (const std::string& path : imagesIn(record)) {
        if (const auto origin = brought_.find(path); origin != brought_.end()) {
            origins.insert(*origin);
        }
    }
    return origins;
}

const ImageImport::Claims& ImageImport::claims() {
    if (!claims_) {
        Claims& all = claims_.emplace();
        for (const char* type : {"tilesets", "levels"}) {
            for (const RecordPtr& record : job_.project.records(type)) {
                all.merge(ImportMark::of(record).images);
            }
        }
    }
    return *claims_;
}

/// An extracted map names the project's own images, or a PNG beside it of one that Tiled cannot
/// read. Empty for any other.
std::string ImageImport::ownImageAt(const std::filesystem::path& source,
                                    const Result<std::string>& bytes) {
    const std::string name = source.lexically_normal().generic_string();
    if (const std::string lower = lowerCase(name);
        lower.ends_with(".aseprite.png") || lower.ends_with(".ase.png")) {
        for (const std::string& own : job_.formerImages) {
            if (name.ends_with(std::string(".").append(fileNameOf(own)).append(".png"))) {
                return own;
            }
        }
    }
    const std::size_t start = ("/" + name).rfind("/assets/");
    const std::string own = start == std::string::npos ? "" : name.substr(start);
    const auto present = own.empty() ? Error() : job_.project.assets()(own);
    const auto isSource = [&](const auto& claim) {
        return claim.second.file == job_.files.nameOf(source);
    };
    const auto [first, last] = claims().equal_range(own);
    // A studio's own folder may be called assets too.
    const bool isInProject = job_.files.nameOf(source) == own;
    return present && std::none_of(first, last, isSource) &&
                   (isInProject ||
                    (job_.formerImages.contains(own) && (!bytes || *bytes == *present)))
               ? own
               : "";
}

/// Where an earlier import put this image, though it was repainted or moved since.
std::string ImageImport::claimedPath(const MapOrigin& origin, const std::string& extension) {
    const std::string_view name = fileNameOf(origin.file);
    std::vector<std::pair<int, std::string>> found;
    for (const auto& [path, claim] : claims()) {
        const bool isAlike = claim.baseline == origin.baseline && !claim.baseline.empty();
        const bool isNamesake = fileNameOf(claim.file) == name;
        if (!isAlike && !isNamesake) {
            continue;
        }
        const bool isFormer = job_.formerImages.contains(path);
        int rank = 0;
        if (claim.isAt(origin)) {
            rank = isFormer ? 4 : 3;
        } else if (isFormer && (isAlike || (isNamesake && claim.part == origin.part))) {
            rank = isAlike || job_.files.isGone(claim.file) ? 2 : 1;
        } else if (isFormer && claim.file == origin.file) {
            rank = 1;
        }
        if (rank > 0 && path.ends_with(extension) && path.starts_with("assets/") &&
            path.find("..") == std::string::npos &&
            (isAlike || origin.baseline.empty() || isOursAlone(path, origin))) {
            found.emplace_back(2 * rank + (isNamesake ? 1 : 0), path);
        }
    }
    std::ranges::stable_sort(found, std::greater(), [](const auto& one) { return one.first; });
    for (const auto& [rank, path] : found) {
        if (job_.bids.win(path, rank, brought_.contains(path))) {
            return path;
        }
    }
    return "";
}

std::string ImageImport::freePath(const std::filesystem::path& source, const std::string& extension,
                                  const MapOrigin& origin) {
    const std::string stem = idFromText(source.stem().string());
    for (const std::string& own : job_.formerImages) {
        if (const auto present =
                fileNameOf(own) == fileNameOf(origin.file) ? job_.project.assets()(own) : Error();
            present && hashOfImage(*present) == origin.baseline && !brought_.contains(own) &&
            job_.bids.highest(own) == 0) {
            return own;
        }
    }
    for (int number = 1;; ++number) {
        const std::string path =
            "assets/tilesets/" + numberedId(stem.empty() ? "image" : stem, number) + extension;
        const auto present = job_.project.assets()(path);
        // An image that came before there were marks is known only by its name.
        const bool isFormer = job_.formerImages.contains(path) && !claims().contains(path) &&
                              (origin.baseline.empty() || isOursAlone(path, origin));
        if (!takenPaths_.contains(lowerCase(path)) && job_.bids.highest(path) == 0 &&
            (!present || hashOfImage(*present) == origin.baseline || isFormer)) {
            return path;
        }
    }
}

/// Whether new bytes at the path would change nothing that follows another file.
bool ImageImport::isOursAlone(const std::string& path, const MapOrigin& origin) {
    return std::ranges::none_of(job_.project.records("tilesets"), [&](const RecordPtr& tileset) {
        if (!tileset->value || job_.formerTilesets.contains(tileset->key.id) ||
            !imagesIn(*tileset->value).contains(path)) {
            return false;
        }
        const auto images = ImportMark::of(tileset).images;
        const auto claim = images.find(path);
        if (claim == images.end()) {
            // One that was made in Playbench follows the image, unless that is cut another way.
            return !origin.part.empty() && !claims().contains(path);
        }
        return claim->second.part != origin.part ||
               (claim->second.file != origin.file && !job_.files.isGone(claim->second.file));
    });
}

void ImageImport::copy(const std::string& path, const MapOrigin& origin, std::string bytes) {
    const auto present = job_.project.assets()(path);
    if (present && *present == bytes) {
        return;
    }
    const auto [first, last] = claims().equal_range(path);
    const auto wasBrought = [&, first = first, last = last](const std::string& hash) {
        return std::any_of(first, last,
                           [&](const auto& claim) { return claim.second.baseline == hash; });
    };
    if (present && first == last) {
        job_.note(Severity::Warning, "import-guess",
                  path + " differs from the map's image, which replaces it. It is kept as " +
                      job_.backUp(path, *present) + ".");
    } else if (present && !wasBrought(hashOfImage(*present))) {
        if (wasBrought(origin.baseline)) {
            return;
        }
        job_.noteConflict(path, "It was repainted in the project, and also where it came from.");
        if (!job_.prefersFile) {
            // The conflict stands until it is settled, since an image cannot be merged.
            brought_[path].baseline = first->second.baseline;
            return;
        }
        job_.backUp(path, *present);
    }
    job_.plan.images.push_back(
        {path, present ? std::optional(*present) : std::nullopt, std::move(bytes)});
}

} // namespace playbench::editor
