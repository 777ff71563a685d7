#include "runtime/bundle/archive.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <zip.h>

#include <memory>

namespace playbench::bundle {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

Error openFailure(const std::filesystem::path& file, int code, const std::string& what) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (code == ZIP_ER_NOENT || code == ZIP_ER_OPEN || code == ZIP_ER_READ ||
        code == ZIP_ER_OPNOTSUPP) {
        return {"Cannot read " + file.string() + ": " + cause + ".", Fault::Io};
    }
    return {file.string() + " is not " + what + ", or is damaged: " + cause + "."};
}

Result<std::vector<zip_stat_t>> listFiles(zip_t* archive) {
    std::vector<zip_stat_t> files;
    std::uint64_t room = limits::unpackedBundleBytes;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
        zip_stat_t file;
        if (zip_stat_index(archive, index, 0, &file) != 0) {
            return Error{zip_strerror(archive) + std::string(".")};
        }
        if (file.size > room) {
            return Error{"It unpacks to more than the limit of 2 GiB."};
        }
        room -= file.size;
        if (!std::string_view(file.name).ends_with('/')) {
            files.push_back(file);
        }
    }
    return files;
}

Result<std::string> unpack(zip_t* archive, const zip_stat_t& file) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> stream(
        zip_fopen_index(archive, file.index, 0), zip_fclose);
    // Asking for one byte more reaches the end, where libzip checks the CRC.
    std::string bytes(file.size + 1, '\0');
    if (!stream ||
        std::cmp_not_equal(zip_fread(stream.get(), bytes.data(), bytes.size()), file.size)) {
        return Error{"Its entry " + inQuotes(file.name) + " is damaged."};
    }
    bytes.pop_back();
    return bytes;
}

bool addEntry(zip_t* archive, const std::string& path, const std::string& bytes,
              bool isCompressed) {
    constexpr zip_uint16_t firstOfJanuary1980 = (1U << 5U) | 1U;
    constexpr zip_uint32_t readableFile = 0100644U << 16U;
    zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive, path.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_file_set_dostime(archive, index, 0, firstOfJanuary1980, 0) == 0 &&
           zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, readableFile) == 0 &&
           zip_set_file_compression(archive, index, isCompressed ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                    6) == 0;
}

} // namespace

Result<Entries> unzip(const std::filesystem::path& file, const std::string& what) {
    int code = 0;
    const Archive archive(zip_open(file.c_str(), ZIP_RDONLY, &code), zip_discard);
    if (!archive) {
        return openFailure(file, code, what);
    }
    const auto refuse = [&](const std::string& cause) {
        return Error{file.string() + ": " + cause};
    };
    const auto files = listFiles(archive.get());
    if (!files) {
        return refuse(files.error().message);
    }
    Entries entries;
    for (const zip_stat_t& listed : *files) {
        auto bytes = unpack(archive.get(), listed);
        if (!bytes) {
            return refuse(bytes.error().message);
        }
        if (!entries.emplace(listed.name, std::move(*bytes)).second) {
            return refuse("It holds " + inQuotes(listed.name) + " twice.");
        }
    }
    return entries;
}

Result<std::string> zip(const Entries& entries, const std::string& label) {
    const Error failure{"There is not enough memory to pack the bundle.", Fault::Io};
    const Source buffer(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_t* archive = buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    if (archive == nullptr) {
        return failure;
    }
    // The archive now owns the buffer too, and lets go of it when it closes.
    zip_source_keep(buffer.get());
    bool added = !entries.contains(label) || addEntry(archive, label, entries.at(label), false);
    for (const auto& [path, bytes] : entries) {
        added = added && (path == label || addEntry(archive, path, bytes, true));
    }
    if (!added || zip_close(archive) != 0) {
        zip_discard(archive);
        return failure;
    }
    zip_stat_t packed;
    if (zip_source_stat(buffer.get(), &packed) != 0 || zip_source_open(buffer.get()) != 0) {
        return failure;
    }
    std::string bytes(packed.size, '\0');
    const zip_int64_t count = zip_source_read(buffer.get(), bytes.data(), bytes.size());
    zip_source_close(buffer.get());
    if (std::cmp_not_equal(count, bytes.size())) {
        return failure;
    }
    return bytes;
}

} // namespace playbench::bundle
