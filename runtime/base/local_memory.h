#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>

namespace playbench {

/// For the `std::pmr` lists of one function: 16 KiB of the stack, and the heap only past that.
class LocalMemory : public std::pmr::monotonic_buffer_resource {
public:
    // NOLINTNEXTLINE(*-member-init): clearing the bytes would cost more than the heap does.
    LocalMemory() : monotonic_buffer_resource(&bytes_, sizeof bytes_) {}

private:
    std::array<std::byte, 16'384> bytes_;
};

} // namespace playbench
