#pragma once

#include <cstddef>
#include <vector>

namespace playbench::sim {

/// One member of every struct in an array, read in place as if it were an array of its own. Its
/// readers need not know the struct.
template <class Value>
class Column {
public:
    Column() = default;

    template <class Struct>
    Column(const std::vector<Struct>& rows, Value Struct::* field)
        : first_(rows.empty() ? nullptr
                              : reinterpret_cast<const std::byte*>(&(rows.front().*field))),
          stride_(sizeof(Struct)) {}

    const Value& operator[](int row) const {
        return *reinterpret_cast<const Value*>(first_ + static_cast<std::size_t>(row) * stride_);
    }

private:
    const std::byte* first_ = nullptr;
    std::size_t stride_ = 0;
};

} // namespace playbench::sim
