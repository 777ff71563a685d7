#include "editor/exchange/maps/tiled/tiled_data.h"

#include "runtime/base/result.h"
#include "runtime/base/wording.h"

#include <QByteArray>
#include <QtEndian>

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>

namespace playbench::editor {

namespace {

using Numbers = std::vector<std::uint32_t>;

constexpr auto damaged = "The compressed tiles are damaged or cut short.";
constexpr auto tooMany = "The compressed tiles unpack to more than its size holds.";

Result<QByteArray> inflated(QByteArray packed, qsizetype size) {
    // One byte more tells too much from just enough.
    QByteArray bytes(size + 1, Qt::Uninitialized);
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    const int status =
        inflateInit2(&stream, zlibOrGzip) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    inflateEnd(&stream);
    if (stream.avail_out == 0 || status != Z_STREAM_END) {
        return Error{stream.avail_out == 0 ? tooMany : damaged};
    }
    return bytes.first(static_cast<qsizetype>(stream.total_out));
}

Result<QByteArray> fromZstd(const QByteArray& packed, qsizetype size) {
    QByteArray bytes(size, Qt::Uninitialized);
    const std::size_t written =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_isError(written) != 0) {
        return Error{ZSTD_getErrorCode(written) == ZSTD_error_dstSize_tooSmall ? tooMany : damaged};
    }
    return bytes.first(static_cast<qsizetype>(written));
}

Result<Numbers> fromBase64(const std::string& text, const std::string& compression,
                           std::size_t count) {
    const auto packed = QByteArray::fromBase64Encoding(
        QByteArray::fromStdString(text).simplified().replace(' ', ""),
        QByteArray::AbortOnBase64DecodingErrors);
    if (!packed) {
        return Error{"The tiles are not base64 text, or are cut short."};
    }
    const auto size = static_cast<qsizetype>(count) * 4;
    const Result<QByteArray> bytes =
        compression.empty()                              ? *packed
        : compression == "zlib" || compression == "gzip" ? inflated(*packed, size)
        : compression == "zstd"                          ? fromZstd(*packed, size)
                                : Error{"There is no compression " + inQuotes(compression) +
                                        ". Use zlib, gzip or zstd."};
    if (!bytes || bytes->size() % 4 != 0) {
        return bytes ? Error{"The tiles are cut short."} : bytes.error();
    }
    Numbers numbers(bytes->size() / 4);
    qFromLittleEndian<quint32>(bytes->data(), std::ssize(numbers), numbers.data());
    return numbers;
}

Error noTile(std::string_view text, std::size_t position) {
    return {inQuotes(text) + ", at position " + std::to_string(position + 1) +
            ", is no tile number."};
}

Result<Numbers> fromCsv(std::string_view text) {
    constexpr std::string_view gaps = ", \t\r\n";
    Numbers numbers;
    for (std::size_t start = text.find_first_not_of(gaps); start != std::string_view::npos;) {
        const std::string_view word = text.substr(start, text.find_first_of(gaps, start) - start);
        const auto [end, failure] =
            std::from_chars(word.begin(), word.end(), numbers.emplace_back());
        if (failure != std::errc() || end != word.end()) {
            return noTile(word, numbers.size() - 1);
        }
        start = text.find_first_not_of(gaps, start + word.size());
    }
    return numbers;
}

Result<Numbers> fromList(const Json& list) {
    Numbers numbers;
    for (const Json& entry : list) {
        const double number = entry.is_number() ? entry.get<double>() : -1;
        if (number < 0 || number > UINT32_MAX || number != std::floor(number)) {
            return noTile(entry.dump(), numbers.size());
        }
        numbers.push_back(static_cast<std::uint32_t>(number));
    }
    return numbers;
}

} // namespace

std::vector<std::uint32_t> decodeTiles(Fields& holder, const std::string& encoding,
                                       const std::string& compression, std::size_t count) {
    const Json* data = holder.take("data");
    Result<Numbers> numbers = Error{"It has no tiles that can be read."};
    if (data != nullptr && data->is_array()) {
        numbers = fromList(*data);
    } else if (data != nullptr && data->is_string() &&
               (encoding == "base64" || encoding == "csv")) {
        const auto& text = data->get_ref<const std::string&>();
        numbers = encoding == "csv" ? fromCsv(text) : fromBase64(text, compression, count);
    } else if (!encoding.empty() && data != nullptr) {
        numbers = Error{"There is no encoding " + inQuotes(encoding) + ". Use csv or base64."};
    }
    if (!numbers) {
        holder.fail(numbers.error().message);
    }
    if (numbers->size() != count) {
        holder.fail("It has " + countOf(numbers->size(), "tile") + ", and its size calls for " +
                    std::to_string(count) + ".");
    }
    return std::move(*numbers);
}

} // namespace playbench::editor
