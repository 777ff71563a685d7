#include "editor/exchange/sheets/grid.h"

#include "editor/exchange/sheets/tabbed.h"
#include "editor/project/cells/error_values.h"
#include "runtime/base/wording.h"

#include <QStringDecoder>

#include <csv.h>

#include <algorithm>
#include <map>

namespace playbench::editor {
namespace {

class GridReader {
public:
    explicit GridReader(char delimiter, Padding padding = Padding::Dropped) {
        csv_init(&parser_, strict);
        if (padding == Padding::Kept) {
            csv_set_space_func(&parser_, [](unsigned char /*character*/) { return 0; });
        }
        csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    }
    GridReader(const GridReader&) = delete;
    GridReader& operator=(const GridReader&) = delete;
    ~GridReader() { csv_free(&parser_); }

    Status read(std::string_view text) {
        const QByteArray lines =
            QByteArrayView(text).toByteArray().replace("\r\n", "\n").replace('\r', '\n');
        for (std::string_view rest(lines.data(), lines.size()); !rest.empty();) {
            rest.remove_prefix(feed(rest, strict));
            if (!rest.empty() && parser_.quoted != 0 && !row_.empty() &&
                hasCommentMark(row_.front())) {
                // A comment need not keep to the rules for quotes.
                csv_set_opts(&parser_, CSV_REPALL_NL);
                csv_fini(&parser_, addCell, endRow, this);
                rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
                continue;
            }
            if (!rest.empty() && parser_.quoted != 0) {
                return failure("Text follows the quote that ends this cell. Write a quote inside a "
                               "quoted cell twice.");
            }
            // A quote in the middle of a cell, as in 5" gun, is only a character.
            rest.remove_prefix(feed(rest.substr(0, 1), CSV_REPALL_NL));
        }
        csv_set_opts(&parser_, strict);
        if (csv_fini(&parser_, addCell, endRow, this) != 0) {
            return failure("The quote that starts this cell is never closed.");
        }
        return cells_ > mostSheetCells
                   ? Status(Error{"It has more than the limit of 20 million cells."})
                   : Done{};
    }

    Grid take() { return std::move(grid_); }

private:
    static constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

    std::size_t feed(std::string_view text, unsigned char options) {
        csv_set_opts(&parser_, options);
        return csv_parse(&parser_, text.data(), text.size(), addCell, endRow, this);
    }

    Error failure(const std::string& cause) const {
        return {"Cell " + columnName(row_.size()) + std::to_string(grid_.size() + 1) + ": " +
                cause};
    }

    static void addCell(void* text, std::size_t size, void* reader) {
        if (auto& self = *static_cast<GridReader*>(reader); ++self.cells_ <= mostSheetCells) {
            self.row_.push_back(size != 0 ? std::string(static_cast<const char*>(text), size) : "");
        }
    }

    static void endRow(int /*character*/, void* reader) {
        if (auto& self = *static_cast<GridReader*>(reader); ++self.cells_ <= mostSheetCells) {
            self.grid_.push_back(std::exchange(self.row_, {}));
        }
    }

    csv_parser parser_{};
    Grid grid_;
    std::vector<std::string> row_;
    std::size_t cells_ = 0;
};

/// The rows before a failure count too, because the sample may end inside a quote.
Grid rowsOfSample(std::string_view sample, char delimiter) {
    if (delimiter == '\t') {
        auto grid = parseTabbed(sample, Padding::Dropped, nullptr);
        return grid ? std::move(*grid) : Grid();
    }
    GridReader reader(delimiter);
    std::ignore = reader.read(sample);
    return reader.take();
}

std::string write(const Grid& grid, char delimiter, const char* needQuotes) {
    std::string text;
    for (const auto& row : grid) {
        for (const std::string& cell : row) {
            text.append(&cell == row.data() ? 0 : 1, delimiter);
            if (cell.find_first_of(needQuotes) == std::string::npos && !cell.starts_with(' ') &&
                !cell.ends_with(' ')) {
                text += cell;
                continue;
            }
            std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
            csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
            text += quoted;
        }
        text += '\n';
    }
    return text;
}

} // namespace

Result<std::string> decodeText(const std::string& bytes, const std::string& encoding) {
    const QStringConverter::Flags flags = QStringConverter::Flag::Stateless;
    QStringDecoder decoder =
        encoding.empty()
            ? QStringDecoder(
                  QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8), flags)
            : QStringDecoder(encoding.c_str(), flags);
    if (!decoder.isValid()) {
        return Error{"There is no encoding " + inQuotes(encoding) +
                         ". Try one such as windows-1252.",
                     Fault::Usage};
    }
    const QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null)) {
        const qsizetype place =
            text.indexOf(decoder.hasError() ? QChar::ReplacementCharacter : QChar::Null);
        return Error{"Line " + std::to_string(text.left(place).count('\n') + 1) + " is not " +
                     decoder.name() +
                     " text. Name the file's encoding with --encoding, such as windows-1252, "
                     "windows-1250 or "
                     "utf-16le, or save it as UTF-8."};
    }
    return text.toStdString();
}

Result<Grid> parseGrid(std::string_view text, char delimiter, Padding padding,
                       std::vector<CellDoubt>* doubts) {
    if (delimiter == '\t') {
        return parseTabbed(text, padding, doubts);
    }
    GridReader reader(delimiter, padding);
    const Status read = reader.read(text);
    return read ? Result<Grid>(reader.take()) : read.error();
}

char likeliestDelimiter(std::string_view text) {
    constexpr std::size_t sample = std::size_t{64} * 1024;
    char best = ',';
    std::pair<std::size_t, std::size_t> bestFit;
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        std::map<std::size_t, std::size_t> rowsByWidth;
        for (const auto& row : rowsOfSample(text.substr(0, sample), delimiter)) {
            if (row.size() > 1) {
                // Comments count only where nothing else shows a delimiter.
                const std::pair fit = {hasCommentMark(row.front()) ? 0 : ++rowsByWidth[row.size()],
                                       row.size()};
                best = fit > bestFit ? delimiter : best;
                bestFit = std::max(fit, bestFit);
            }
        }
    }
    return best;
}

std::string gridText(const Grid& grid, char delimiter) {
    // A spreadsheet may split at another delimiter than ours, and find a formula after it.
    return write(grid, delimiter, "\"\n\r\t,;|");
}

std::string clipboardText(const Grid& grid) {
    // Not every spreadsheet takes needless quotes off what is pasted.
    return write(grid, '\t', "\"\n\r\t");
}

bool hasCommentMark(const std::string& cell) {
    return (cell.starts_with('#') && !isErrorValue(cell)) || cell.starts_with("//") ||
           cell.starts_with("＃") || cell.starts_with("```");
}

std::string columnName(std::size_t index) {
    constexpr std::size_t letters = 26;
    return (index < letters ? "" : columnName(index / letters - 1)) +
           static_cast<char>('A' + index % letters);
}

} // namespace playbench::editor
