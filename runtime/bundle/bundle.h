#pragma once

#include "runtime/base/result.h"
#include "runtime/content/content.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace playbench::bundle {

constexpr int format = 1;
constexpr std::string_view manifestPath = "manifest.json";

/// Bytes by path inside the ZIP file.
using Entries = std::map<std::string, std::string>;

struct Bundle {
    std::string name;
    std::string contentHash;
    /// Everything but the manifest.
    Entries entries;
    std::vector<content::ResolvedRecord> records;
};

/// Reads a bundle and checks every entry against the manifest's hashes.
Result<Bundle> read(const std::filesystem::path& file);

/// The manifest's `files`: each entry's SHA-256 in hexadecimal, by path.
std::map<std::string, std::string> hashEntries(const Entries& entries);

/// The SHA-256 of one line "<hash>  <path>" for each file, in the order of the paths.
std::string contentHashOf(const std::map<std::string, std::string>& fileHashes);

/// The records in one of the bundle's languages, or with an empty id as they were written.
Result<std::vector<content::ResolvedRecord>> recordsIn(const Bundle& bundle,
                                                       const std::string& language);

} // namespace playbench::bundle
