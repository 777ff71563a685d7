#include "editor/schema/compiling/catalog.h"

#include "editor/schema/compiling/team_schemas.h"
#include "runtime/content/loader.h"

#include <QDir>
#include <QResource>

#include <algorithm>
#include <functional>

namespace playbench::schema {
namespace {

using Files = std::map<std::string, std::string>;

const Files& builtInFiles() {
    static const Files files = [] {
        Files texts;
        for (const QFileInfo& file : QDir(":/schemas").entryInfoList()) {
            texts[file.fileName().toStdString()] =
                QResource(file.filePath()).uncompressedData().toStdString();
        }
        return texts;
    }();
    return files;
}

Result<std::string> sourceOf(const std::string& file, const std::string& text) {
    const std::string type = typeOfFile(file);
    const auto builtIn = builtInFiles().find(file);
    if (type.empty()) {
        return builtIn == builtInFiles().end()
                   ? Result<std::string>(text)
                   : Error{"Playbench has a file of this name. Rename this one."};
    }
    return builtIn == builtInFiles().end() ? completeTeamType(type, text)
                                           : addTeamFields(builtIn->second, text);
}

} // namespace

std::shared_ptr<const Catalog> Catalog::builtIn() {
    static const std::shared_ptr<const Catalog> shared = withTeamFiles({});
    return shared;
}

std::shared_ptr<const Catalog> Catalog::withTeamFiles(const Files& files) {
    auto catalog = std::make_shared<Catalog>();
    while (!catalog->tryToCompile(files)) {
    }
    for (const content::RecordType& type : content::recordTypes()) {
        const std::string name(type.name);
        catalog->types_.push_back({name, catalog->schemas_.roots.at(fileOfType(name))});
    }
    for (const auto& [file, root] : catalog->schemas_.roots) {
        if (const std::string type = typeOfFile(file); !type.empty() && !isBuiltIn(type)) {
            catalog->types_.push_back({type, root});
        }
    }
    return catalog;
}

bool Catalog::tryToCompile(const Files& teamFiles) {
    const auto blame = [&](const std::string& file, const std::string& message) {
        // A built-in schema that no team has touched always compiles.
        const bool isNew = teamFiles.contains(file) && faults_.emplace(file, message).second;
        for (auto other = teamFiles.begin(); !isNew && other != teamFiles.end(); ++other) {
            faults_.emplace(other->first, message);
        }
        assert(!teamFiles.empty() && "a built-in schema does not compile");
        return false;
    };
    sources_ = builtInFiles();
    std::vector<std::string> teamTypes;
    bool areUsable = true;
    for (const auto& [file, text] : teamFiles) {
        const bool isLeftOut = faults_.contains(file);
        const auto source = sourceOf(file, isLeftOut ? "{}" : text);
        if (source) {
            sources_[file] = *source;
            if (const std::string type = typeOfFile(file); !type.empty() && !isBuiltIn(type)) {
                teamTypes.push_back(type);
            }
        } else if (!isLeftOut) {
            areUsable = blame(file, source.error().message);
        }
    }
    if (!areUsable) {
        return false;
    }
    if (!teamTypes.empty()) {
        sources_["level_parts.json"] = addTeamRoles(sources_["level_parts.json"], teamTypes);
    }
    Faults faults;
    auto compiled = compile(sources_, &faults);
    if (!compiled) {
        // Other files may fail only because of a team's, so they are blamed last.
        const auto isNew = [&](const auto& fault) {
            return teamFiles.contains(fault.first) && !faults_.contains(fault.first);
        };
        if (std::ranges::any_of(faults, isNew)) {
            std::erase_if(faults, std::not_fn(isNew));
        }
        for (const auto& [file, message] : faults) {
            blame(file, message);
        }
        return false;
    }
    for (const auto& [file, text] : teamFiles) {
        if (const auto root = compiled->roots.find(file);
            root != compiled->roots.end() && !typeOfFile(file).empty()) {
            if (const Status usable = checkUsable(*root->second); !usable) {
                areUsable = blame(file, usable.error().message);
            }
        }
    }
    schemas_ = std::move(*compiled);
    return areUsable;
}

bool Catalog::isBuiltIn(std::string_view type) {
    return script::findDeclaration(content::recordTypes(), type) >= 0;
}

std::string Catalog::singular(std::string_view type) const {
    const Node* node = find(type);
    return node != nullptr && !node->singular.empty() ? node->singular : std::string(type);
}

std::string Catalog::faultOf(const std::string& file) const {
    const auto fault = faults_.find(file);
    return fault != faults_.end() ? fault->second : "";
}

} // namespace playbench::schema
