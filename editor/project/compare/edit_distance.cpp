#include "editor/project/compare/edit_distance.h"

#include <algorithm>
#include <cstdint>

namespace playbench::editor {
namespace {

constexpr double outOfBand = 1e9;

/// A cost for each row and column within a band around the diagonal.
class Band {
public:
    Band(std::ptrdiff_t rows, std::ptrdiff_t columns, std::ptrdiff_t slack)
        : rows_(rows), columns_(columns),
          lowest_(std::min<std::ptrdiff_t>(0, columns - rows) - slack),
          width_(std::abs(columns - rows) + 2 * slack + 1), stride_(std::min(width_, columns + 1)) {
    }

    std::ptrdiff_t cellCount() const { return (rows_ + 1) * stride_; }
    void allocate() { costs_.assign(cellCount(), outOfBand); }
    std::ptrdiff_t first(std::ptrdiff_t row) const {
        return std::max<std::ptrdiff_t>(0, row + lowest_);
    }
    std::ptrdiff_t last(std::ptrdiff_t row) const {
        return std::min(columns_, row + lowest_ + width_ - 1);
    }

    double at(std::ptrdiff_t row, std::ptrdiff_t column) const {
        return row < 0 || row > rows_ || column < first(row) || column > last(row)
                   ? outOfBand
                   : costs_[row * stride_ + column - first(row)];
    }
    void set(std::ptrdiff_t row, std::ptrdiff_t column, double cost) {
        costs_[row * stride_ + column - first(row)] = cost;
    }

private:
    std::ptrdiff_t rows_;
    std::ptrdiff_t columns_;
    std::ptrdiff_t lowest_;
    std::ptrdiff_t width_;
    std::ptrdiff_t stride_;
    std::vector<double> costs_;
};

class EditTable {
public:
    EditTable(std::ptrdiff_t rows, std::ptrdiff_t columns, const Band& band, const ChangeCost& cost)
        : rows_(rows), columns_(columns), change_(band), fromStart_(band), toEnd_(band) {
        for (Band* table : {&change_, &fromStart_, &toEnd_}) {
            table->allocate();
        }
        for (std::ptrdiff_t row = 0; row <= rows; ++row) {
            for (std::ptrdiff_t column = band.first(row); column <= band.last(row); ++column) {
                if (row < rows && column < columns) {
                    change_.set(row, column, cost(row, column));
                }
                const double best = std::min(
                    fromStart_.at(row - 1, column - 1) + change_.at(row - 1, column - 1),
                    1 + std::min(fromStart_.at(row - 1, column), fromStart_.at(row, column - 1)));
                fromStart_.set(row, column, row + column == 0 ? 0 : best);
            }
        }
        for (std::ptrdiff_t row = rows; row >= 0; --row) {
            for (std::ptrdiff_t column = band.last(row); column >= band.first(row); --column) {
                const double best = std::min({ifChanged(row, column), ifRemoved(row, column),
                                              1 + toEnd_.at(row, column + 1)});
                toEnd_.set(row, column, row == rows && column == columns ? 0 : best);
            }
        }
    }

    std::vector<Fate> fates() const {
        std::vector<Fate> all(rows_);
        for (std::ptrdiff_t row = 0, column = 0; row < rows_;) {
            if (column < columns_ && toEnd_.at(row, column) == ifChanged(row, column)) {
                all[row] = {column, hasAlternative(row, column)};
                ++row;
                ++column;
            } else if (toEnd_.at(row, column) == ifRemoved(row, column)) {
                all[row] = {std::nullopt, hasAlternative(row, -1)};
                ++row;
            } else {
                ++column;
            }
        }
        return all;
    }

private:
    double ifChanged(std::ptrdiff_t row, std::ptrdiff_t column) const {
        return change_.at(row, column) + toEnd_.at(row + 1, column + 1);
    }
    double ifRemoved(std::ptrdiff_t row, std::ptrdiff_t column) const {
        return 1 + toEnd_.at(row + 1, column);
    }

    /// `partner` is -1 for an entry that is taken to be removed.
    bool hasAlternative(std::ptrdiff_t row, std::ptrdiff_t partner) const {
        constexpr double margin = 0.24;
        const double affordable = toEnd_.at(0, 0) + margin;
        for (std::ptrdiff_t column = change_.first(row); column <= change_.last(row); ++column) {
            const double spent = fromStart_.at(row, column);
            if ((column != partner && spent + ifChanged(row, column) < affordable) ||
                (partner >= 0 && spent + ifRemoved(row, column) < affordable)) {
                return true;
            }
        }
        return false;
    }

    std::ptrdiff_t rows_;
    std::ptrdiff_t columns_;
    Band change_;
    Band fromStart_;
    Band toEnd_;
};

} // namespace

std::vector<Fate> cheapestFates(std::size_t oldCount, std::size_t newCount,
                                const ChangeCost& cost) {
    constexpr std::ptrdiff_t slack = 12;
    constexpr std::ptrdiff_t mostCellsAnEntry = 200;
    const auto rows = static_cast<std::ptrdiff_t>(oldCount);
    const auto columns = static_cast<std::ptrdiff_t>(newCount);
    if (const Band band(rows, columns, slack);
        band.cellCount() <= mostCellsAnEntry * (rows + columns + 1)) {
        return EditTable(rows, columns, band, cost).fates();
    }
    std::vector<Fate> fates(oldCount);
    for (std::size_t index = 0; index < oldCount; ++index) {
        fates[index] = {index < newCount ? std::optional(index) : std::nullopt, true};
    }
    return fates;
}

} // namespace playbench::editor
