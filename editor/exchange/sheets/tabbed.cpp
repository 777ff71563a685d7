#include "editor/exchange/sheets/tabbed.h"

#include <QByteArray>

#include <algorithm>
#include <optional>

namespace playbench::editor {
namespace {

class TabbedReader {
public:
    TabbedReader(std::string_view text, Padding padding) : text_(text), padding_(padding) {}

    Status read() {
        std::size_t cells = 0;
        while (next_ < text_.size() || !row_.empty()) {
            if (++cells > mostSheetCells) {
                return Error{"It has more than the limit of 20 million cells."};
            }
            row_.push_back(takeCell());
            if (next_ >= text_.size() || text_[next_] == '\n') {
                width_ = std::max(width_, row_.size());
                grid_.push_back(std::exchange(row_, {}));
            }
            next_ = std::min(next_ + 1, text_.size());
        }
        settleNeedlessQuotes();
        return Done{};
    }

    Grid takeGrid() { return std::move(grid_); }
    std::vector<CellDoubt> takeDoubts() { return std::move(doubts_); }

private:
    static constexpr std::size_t none = std::string_view::npos;

    std::size_t afterSpaces(std::size_t place) const {
        return std::min(text_.find_first_not_of(' ', place), text_.size());
    }

    std::string takeCell() {
        if (auto quoted = takeQuoted()) {
            return std::move(*quoted);
        }
        const std::size_t start = padding_ == Padding::Kept ? next_ : afterSpaces(next_);
        next_ = std::min(text_.find_first_of("\t\n", start), text_.size());
        std::string_view cell = text_.substr(start, next_ - start);
        if (padding_ == Padding::Dropped) {
            cell = cell.substr(0, cell.find_last_not_of(' ') + 1);
        }
        hasBareQuote_ = hasBareQuote_ || cell.find('"') != none;
        return std::string(cell);
    }

    std::optional<std::string> takeQuoted() {
        const std::size_t open = afterSpaces(next_);
        if (!text_.substr(open).starts_with('"')) {
            return std::nullopt;
        }
        std::size_t close = text_.find('"', open + 1);
        while (close != none && text_.substr(close + 1).starts_with('"')) {
            close = text_.find('"', close + 2);
        }
        const std::size_t end = close == none ? none : afterSpaces(close + 1);
        if (end == none || (end < text_.size() && text_[end] != '\t' && text_[end] != '\n')) {
            return std::nullopt;
        }
        const std::string_view inner = text_.substr(open + 1, close - open - 1);
        if (inner.find('\t') != none && inner.find('\n') != none) {
            if (spansWholeRows(open, end)) {
                return std::nullopt;
            }
            doubts_.push_back({grid_.size(), row_.size(),
                               "The quote that starts this cell ends on a later line, so the tabs "
                               "and lines between are part of its text."});
        }
        noteQuoted(inner);
        next_ = end;
        return QByteArrayView(inner).toByteArray().replace("\"\"", "\"").toStdString();
    }

    /// Whether each line that the quotes touch is a full row without them.
    bool spansWholeRows(std::size_t start, std::size_t end) const {
        for (std::size_t cells = row_.size() + 1; start <= end; cells = 1) {
            const std::size_t stop = std::min(text_.find('\n', start), text_.size());
            cells += std::ranges::count(text_.substr(start, stop - start), '\t');
            if (stop != start && cells != width_) {
                return false;
            }
            start = stop + 1;
        }
        return true;
    }

    void noteQuoted(std::string_view inner) {
        if (inner.find_first_of("\"\t\n") != none || inner.empty()) {
            hasNeededQuotes_ = true;
            return;
        }
        // Some spreadsheets also quote for the sake of other delimiters, or of spaces.
        const bool isUnexplained =
            inner.find_first_of(",;|") == none && !inner.starts_with(' ') && !inner.ends_with(' ');
        // Nobody puts quotes around an id or a header, unless around every text.
        quotesAllTexts_ = quotesAllTexts_ || (isUnexplained && (row_.empty() || width_ < 2));
        needless_.emplace_back(grid_.size(), row_.size());
        if (isUnexplained && !firstUnexplained_) {
            firstUnexplained_ = needless_.back();
        }
    }

    void settleNeedlessQuotes() {
        if (quotesAllTexts_) {
            return;
        }
        if (hasBareQuote_ && !hasNeededQuotes_) {
            for (const auto& [row, column] : needless_) {
                grid_[row][column].insert(0, 1, '"').push_back('"');
            }
        } else if (firstUnexplained_) {
            doubts_.push_back({firstUnexplained_->first, firstUnexplained_->second,
                               "The quotes around this cell, and others like it, are taken off as "
                               "a spreadsheet would. To keep them, write three on each side."});
        }
    }

    std::string_view text_;
    Padding padding_;
    std::size_t next_ = 0;
    /// Of the widest row so far.
    std::size_t width_ = 0;
    Grid grid_;
    std::vector<std::string> row_;
    std::vector<CellDoubt> doubts_;
    /// The rows and columns of quoted cells that could do without.
    std::vector<std::pair<std::size_t, std::size_t>> needless_;
    std::optional<std::pair<std::size_t, std::size_t>> firstUnexplained_;
    bool hasBareQuote_ = false;
    bool hasNeededQuotes_ = false;
    bool quotesAllTexts_ = false;
};

} // namespace

Result<Grid> parseTabbed(std::string_view text, Padding padding, std::vector<CellDoubt>* doubts) {
    const QByteArray lines =
        QByteArrayView(text).toByteArray().replace("\r\n", "\n").replace('\r', '\n');
    TabbedReader reader(std::string_view(lines.data(), lines.size()), padding);
    if (const Status read = reader.read(); !read) {
        return read.error();
    }
    if (doubts != nullptr) {
        *doubts = reader.takeDoubts();
    }
    return reader.takeGrid();
}

} // namespace playbench::editor
