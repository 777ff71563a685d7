#include "editor/project/store/listing.h"

#include "editor/project/link_files.h"
#include "editor/project/store/transaction.h"
#include "editor/schema/compiling/catalog.h"
#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <QString>

#include <algorithm>

namespace playbench::editor {
namespace {

constexpr std::string_view extension = ".json";

bool isJsonName(std::string_view name) {
    return lowerCase(name).ends_with(extension);
}

/// A file's name need not be valid UTF-8, and JSON output must be.
std::string printable(const std::string& text) {
    return QString::fromStdString(text).toStdString();
}

class Lister {
public:
    explicit Lister(const FolderReader& reader) : reader_(reader) {}

    Result<Listing> list() {
        const auto folders = namesIn("");
        if (!folders) {
            return folders.error();
        }
        if (std::ranges::count(*folders, unfinishedSaveFile) != 0) {
            addFault(unfinishedSaveFile, "unfinished-save", Severity::Error,
                     "These files were committed or copied in the middle of a save, so they have "
                     "only a part of its changes. Finish or revert those, and delete this file.");
        }
        const std::string schemas(schemaFolder);
        if (const Status added =
                std::ranges::count(*folders, schemas) != 0 ? addFolder(schemas) : Done{};
            !added) {
            return added.error();
        }
        const std::size_t others = listing_.keys.size();
        for (const std::string& type : *folders) {
            if (std::ranges::count(types_, type) != 0 && type != RecordKey::project().type) {
                if (const Status added = addFolder(type); !added) {
                    return added.error();
                }
            } else if (type == linkFolder) {
                addLinks();
            } else if (type != "assets" && type != schemas && holdsJson(type)) {
                addFault(type, "unknown-type", Severity::Warning,
                         "There is no content type " + inQuotes(type) +
                             ", so this folder is not loaded." + didYouMean(type, types_));
            }
        }
        const std::size_t links = std::ranges::count_if(listing_.keys, isLink);
        if (listing_.keys.size() - others - links > limits::records) {
            return tooManyRecords();
        }
        return std::move(listing_);
    }

private:
    /// Sorted, and without the hidden ones.
    Result<std::vector<std::string>> namesIn(const std::string& folder) const {
        auto names = reader_(folder);
        if (names) {
            std::erase_if(*names, [](const std::string& name) { return name.starts_with('.'); });
            std::ranges::sort(*names);
        }
        return names;
    }

    bool holdsJson(const std::string& folder) const {
        const auto names = namesIn(folder);
        return names && std::ranges::any_of(*names, isJsonName);
    }

    Status addFolder(const std::string& type) {
        const auto names = namesIn(type);
        if (!names) {
            return names.error();
        }
        for (const std::string& name : *names) {
            addFile(type, name);
        }
        return Done{};
    }

    void addLinks() {
        const std::string folder(linkFolder);
        const std::string ending = std::string(linkSuffix).append(extension);
        const auto names = namesIn(folder);
        for (const std::string& name : names ? *names : std::vector<std::string>()) {
            if (name.ends_with(ending) && name == printable(name)) {
                listing_.keys.push_back({folder, name.substr(0, name.rfind('.'))});
            }
        }
    }

    void addFile(const std::string& type, const std::string& name) {
        const std::string id = name.substr(0, name.rfind('.'));
        const std::string described = type == schemaFolder ? schema::typeOfFile(name) : "";
        if (name.ends_with(extension) && isValidId(described.empty() ? id : described)) {
            listing_.keys.push_back({type, id});
            if (!described.empty() && schema::checkTypeName(described)) {
                types_.push_back(described);
            }
            return;
        }
        const std::string file = type + "/" + name;
        if (name.ends_with(extension)) {
            addFault(file, "invalid-id", Severity::Error,
                     inQuotes(id) + " cannot be an id, so rename the file. " + std::string(idRule));
        } else if (isJsonName(name) || lowerCase(name).ends_with(".json.txt")) {
            addFault(file, "stray-file", Severity::Error,
                     "This file is not loaded: its name must end in '.json', in lower case.");
        } else if (holdsJson(file)) {
            addFault(file, "stray-file", Severity::Warning,
                     "The files in this folder are not loaded. Move them up into " +
                         inQuotes(type) + ".");
        }
    }

    void addFault(const std::string& file, const std::string& code, Severity severity,
                  const std::string& message) {
        listing_.faults.push_back({code, severity, printable(message), {}, printable(file)});
    }

    const FolderReader& reader_;
    std::vector<std::string> types_ = schema::keysOf(schema::Catalog::builtIn()->types());
    Listing listing_;
};

} // namespace

Result<Listing> listProject(const FolderReader& namesIn) {
    return Lister(namesIn).list();
}

RecordPtr unreadableRecord(const RecordKey& key, const Error& cause) {
    const Diagnostic fault = {cause.fault == Fault::Io ? "unreadable" : "limit", Severity::Error,
                              cause.message, key, key.file()};
    return std::make_shared<const Record>(Record{key, nullptr, std::nullopt, {fault}});
}

Error tooManyRecords() {
    return {"The project has more than the limit of 200,000 records."};
}

} // namespace playbench::editor
