#include "runtime/bundle/bundle.h"

#include "runtime/base/id.h"
#include "runtime/base/limits.h"
#include "runtime/base/wording.h"
#include "runtime/bundle/archive.h"
#include "runtime/content/translation.h"

#include <nlohmann/json.hpp>
#include <openssl/evp.h>

#include <array>

namespace playbench::bundle {
namespace {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, 32> digest{};
    EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr);
    std::string text;
    for (const unsigned byte : digest) {
        text += "0123456789abcdef"[byte >> 4U];
        text += "0123456789abcdef"[byte & 0xFU];
    }
    return text;
}

Result<JsonPtr> parseObject(const std::string& path, const std::string& bytes) {
    // A content file holds its records one level down.
    const ParsedJson parsed = parseJson(bytes, limits::nesting + 1);
    if (!parsed.value || !parsed.value->is_object() || !parsed.duplicateKeys.empty()) {
        return Error{"Its " + path + " is not a valid JSON object."};
    }
    return parsed.value;
}

Result<JsonPtr> takeManifest(Entries& entries) {
    const auto entry = entries.extract(std::string(manifestPath));
    if (!entry) {
        return Error{"It has no manifest.json, so it is not a bundle."};
    }
    auto manifest = parseObject(entry.key(), entry.mapped());
    if (!manifest) {
        return manifest;
    }
    const Json* version = findChild(**manifest, "format");
    const Json* files = findChild(**manifest, "files");
    if (version != nullptr && version->is_number_integer() && *version > format) {
        return Error{"It has format " + version->dump() + ", and this version reads up to format " +
                     std::to_string(format) + ". Use a newer Playbench."};
    }
    if (version == nullptr || *version != format || files == nullptr || !files->is_object()) {
        return Error{"Its manifest.json lacks a valid 'format' or 'files'."};
    }
    return manifest;
}

Status checkHashes(const Bundle& bundle, const Json& listed) {
    const auto hashes = hashEntries(bundle.entries);
    for (const auto& [path, hash] : hashes) {
        if (!listed.contains(path)) {
            return Error{"It holds " + inQuotes(path) + ", which the manifest does not list."};
        }
        if (textOf(listed, path) != hash) {
            return Error{"Its entry " + inQuotes(path) + " does not match the manifest's hash."};
        }
    }
    for (const auto& file : listed.items()) {
        if (!hashes.contains(file.key())) {
            return Error{"It lacks " + inQuotes(file.key()) + ", which the manifest lists."};
        }
    }
    if (contentHashOf(hashes) != bundle.contentHash) {
        return Error{"Its content hash does not match its files."};
    }
    return Done{};
}

Status readRecords(Bundle& bundle) {
    for (const auto& [path, bytes] : bundle.entries) {
        const std::filesystem::path entry(path);
        if (entry.parent_path() != "content" || entry.extension() != ".json") {
            continue;
        }
        const auto table = parseObject(path, bytes);
        if (!table) {
            return table.error();
        }
        // The project record does not count.
        if (bundle.records.size() + (*table)->size() > limits::records + 1) {
            return Error{"It holds more than the limit of 200,000 records."};
        }
        for (const auto& [id, value] : (*table)->get_ref<const Json::object_t&>()) {
            if (!isValidId(id)) {
                return Error{"Its " + path + " has the invalid id " + inQuotes(id) + "."};
            }
            bundle.records.push_back({entry.stem().string(), id, JsonPtr(*table, &value)});
        }
    }
    return Done{};
}

Result<Bundle> open(Entries entries) {
    const auto manifest = takeManifest(entries);
    if (!manifest) {
        return manifest.error();
    }
    const Json& fields = **manifest;
    Bundle bundle{textOf(fields, "name"), textOf(fields, "content_hash"), std::move(entries), {}};
    if (const Status hashed = checkHashes(bundle, fields["files"]); !hashed) {
        return hashed.error();
    }
    if (const Status parsed = readRecords(bundle); !parsed) {
        return parsed.error();
    }
    return bundle;
}

} // namespace

Result<Bundle> read(const std::filesystem::path& file) {
    auto entries = unzip(file);
    if (!entries) {
        return entries.error();
    }
    auto bundle = open(std::move(*entries));
    if (!bundle) {
        return Error{file.string() + ": " + bundle.error().message};
    }
    return bundle;
}

std::map<std::string, std::string> hashEntries(const Entries& entries) {
    std::map<std::string, std::string> hashes;
    for (const auto& [path, bytes] : entries) {
        hashes[path] = sha256(bytes);
    }
    return hashes;
}

std::string contentHashOf(const std::map<std::string, std::string>& fileHashes) {
    std::string lines;
    for (const auto& [path, hash] : fileHashes) {
        lines.append(hash).append("  ").append(path).append("\n");
    }
    return sha256(lines);
}

Result<std::vector<content::ResolvedRecord>> recordsIn(const Bundle& bundle,
                                                       const std::string& language) {
    if (language.empty()) {
        return bundle.records;
    }
    std::vector<std::string> ids;
    for (const content::ResolvedRecord& record : bundle.records) {
        if (record.type != "languages") {
            continue;
        }
        ids.push_back(record.id);
        const auto file = bundle.entries.find("strings/" + language + ".json");
        if (const JsonPtr strings = record.id == language && file != bundle.entries.end()
                                        ? parseJson(file->second).value
                                        : nullptr;
            strings && strings->is_object()) {
            return content::translated(bundle.records, *strings, textOf(*record.value, "font"));
        }
    }
    return Error{"The bundle has no language " + inQuotes(language) + "." +
                     suggestOrList(language, ids),
                 Fault::Usage};
}

} // namespace playbench::bundle
