#pragma once

/// Lists the fields of a piece of simulation state for snapshots, hashes and comparison.
/// The structured binding stops compiling when a field is missing from the list, so nothing can be
/// left out of a hash by accident.
#define PLAYBENCH_STATE(...)                                                                       \
    template <class Self, class Visitor>                                                           \
    static void walk(Self& self, Visitor&& visitor) {                                              \
        auto& [__VA_ARGS__] = self;                                                                \
        visitor(#__VA_ARGS__, __VA_ARGS__);                                                        \
    }
