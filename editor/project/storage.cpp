#include "editor/project/storage.h"

#include "editor/project/parallel.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <QString>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

Error tooManyRecords() {
    return {"The project has more than the limit of 200,000 records."};
}

/// The names in a folder that are not hidden, sorted.
Result<std::vector<std::string>> namesIn(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::end(entry);
         entry.increment(failure)) {
        if (std::string name = entry->path().filename().string(); !name.starts_with('.')) {
            names.push_back(std::move(name));
        }
    }
    if (failure) {
        return Error{"Cannot read " + folder.string() + ": " + failure.message() + ".", Fault::Io};
    }
    std::ranges::sort(names);
    return names;
}

bool isJsonName(std::string_view name) {
    return lowerCase(name).ends_with(".json");
}

bool holdsJson(const fs::path& folder) {
    const auto names = namesIn(folder);
    return names && std::ranges::any_of(*names, isJsonName);
}

/// The files of a project, before any is read.
struct Listing {
    std::vector<RecordKey> keys = {RecordKey::project()};
    std::vector<Diagnostic> faults;

    void addFault(const std::string& file, const std::string& code, Severity severity,
                  const std::string& message) {
        // A file's name need not be valid UTF-8, and JSON output must be.
        const auto printable = [](const std::string& text) {
            return QString::fromStdString(text).toStdString();
        };
        faults.push_back({code, severity, printable(message), {}, printable(file)});
    }

    void addFile(const fs::path& folder, const std::string& type, const std::string& name) {
        const std::string file = type + "/" + name;
        const std::string id = fs::path(name).stem().string();
        if (name.ends_with(".json") && isValidId(id)) {
            keys.push_back({type, id});
        } else if (name.ends_with(".json")) {
            addFault(file, "invalid-id", Severity::Error,
                     inQuotes(id) + " cannot be an id, so rename the file. " + std::string(idRule));
        } else if (isJsonName(name) || lowerCase(name).ends_with(".json.txt")) {
            addFault(file, "stray-file", Severity::Error,
                     "This file is not loaded: its name must end in '.json', in lower case.");
        } else if (holdsJson(folder / file)) {
            addFault(file, "stray-file", Severity::Warning,
                     "The files in this folder are not loaded. Move them up into " +
                         inQuotes(type) + ".");
        }
    }
};

Result<Listing> listProject(const fs::path& folder) {
    const auto catalog = schema::Catalog::builtIn();
    const auto folders = namesIn(folder);
    if (!folders) {
        return folders.error();
    }
    Listing listing;
    for (const std::string& type : *folders) {
        if (catalog->find(type) != nullptr && type != RecordKey::project().type) {
            const auto names = namesIn(folder / type);
            if (!names) {
                return names.error();
            }
            for (const std::string& name : *names) {
                listing.addFile(folder, type, name);
            }
        } else if (type != "assets" && type != "schemas" && holdsJson(folder / type)) {
            listing.addFault(type, "unknown-type", Severity::Warning,
                             "There is no content type " + inQuotes(type) +
                                 ", so this folder is not loaded." +
                                 didYouMean(type, schema::keysOf(catalog->types())));
        }
    }
    return listing.keys.size() > limits::records + 1 ? Result<Listing>(tooManyRecords()) : listing;
}

RecordPtr loadRecord(const fs::path& folder, const RecordKey& key) {
    auto bytes = readFile(folder / key.file());
    if (bytes) {
        return readRecord(key, std::move(*bytes));
    }
    const Error& error = bytes.error();
    const Diagnostic fault{error.fault == Fault::Io ? "unreadable" : "limit", Severity::Error,
                           error.message, key, key.file()};
    return std::make_shared<const Record>(Record{key, nullptr, std::nullopt, {fault}});
}

Status checkFormat(const fs::path& folder) {
    const RecordPtr record = loadRecord(folder, RecordKey::project());
    const Json* format = record->value ? findChild(*record->value, "format") : nullptr;
    if (format != nullptr && format->is_number_integer() && *format > projectFormat) {
        return Error{(folder / record->key.file()).string() + " has format " + format->dump() +
                     ", and this version reads up to format " + std::to_string(projectFormat) +
                     ". Use a newer Playbench."};
    }
    return Done{};
}

Status checkLimits(const Project& project, const std::vector<Patch>& patches) {
    for (const Patch& patch : patches) {
        const auto& bytes = patch.after ? patch.after->bytes : std::nullopt;
        if (bytes && (bytes->size() > limits::fileBytes || parseJson(*bytes).tooDeep)) {
            return Error{patch.key.file() + " would be past the limit of 64 MiB or 64 levels of " +
                         "nesting, so nothing was saved."};
        }
    }
    return project.recordCount() > limits::records ? Status(tooManyRecords()) : Done{};
}

Status store(const fs::path& folder, const Patch& patch) {
    const fs::path file = folder / patch.key.file();
    if (patch.after) {
        const auto& bytes = patch.after->bytes;
        return bytes ? writeFileAtomically(file, *bytes) : Done{};
    }
    std::error_code failure;
    fs::remove(file, failure);
    if (failure) {
        return Error{"Cannot delete " + file.string() + ": " + failure.message() + ".", Fault::Io};
    }
    return Done{};
}

} // namespace

fs::path projectFolder(const fs::path& path) {
    if (path.filename() != RecordKey::project().file()) {
        return path;
    }
    return path.has_parent_path() ? path.parent_path() : ".";
}

Result<Project> loadProject(const fs::path& path) {
    const fs::path folder = projectFolder(path);
    std::error_code failure;
    if (!fs::exists(folder / RecordKey::project().file(), failure)) {
        return Error{fs::exists(folder, failure)
                         ? folder.string() + " is not a project: it has no project.json."
                         : "There is no folder " + folder.string() + ".",
                     Fault::Io};
    }
    if (const Status readable = checkFormat(folder); !readable) {
        return readable.error();
    }
    auto listing = listProject(folder);
    if (!listing) {
        return listing.error();
    }
    std::vector<RecordPtr> records(listing->keys.size());
    forEachIndexInParallel(records.size(), [&](std::size_t index) {
        records[index] = loadRecord(folder, listing->keys[index]);
    });
    return Project(std::move(records), std::move(listing->faults), content::assetsInFolder(folder));
}

Status saveProject(const fs::path& folder, const Project& project, Project& saved) {
    std::vector<Patch> patches = patchesBetween(saved, project);
    if (Status fits = checkLimits(project, patches); !fits) {
        return fits;
    }
    // Deleting comes last, so that a failure halfway loses nothing.
    std::ranges::stable_partition(patches, [](const Patch& patch) { return bool(patch.after); });
    for (std::size_t index = 0; index < patches.size(); ++index) {
        if (Status stored = store(folder, patches[index]); !stored) {
            saved = saved.with(std::span(patches).first(index));
            return stored;
        }
    }
    saved = saved.with(patches);
    return Done{};
}

std::vector<std::string> changedOnDisk(const fs::path& folder, const Project& project,
                                       const Project& saved) {
    std::vector<std::string> files;
    for (const Patch& patch : patchesBetween(saved, project)) {
        const auto bytes = readFile(folder / patch.key.file());
        const auto holds = [&](const RecordPtr& record) {
            return record && record->bytes == *bytes;
        };
        if (bytes && !holds(patch.before) && !holds(patch.after)) {
            files.push_back(patch.key.file());
        }
    }
    return files;
}

} // namespace playbench::editor
