// libFuzzer's entry points. run.py drives the program.

#include "runtime/base/random.h"
#include "runtime/content/json.h"
#include "tests/fuzz/targets.h"

#include <QCoreApplication>

#include <nlohmann/json.hpp>

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): libFuzzer names them.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

namespace playbench::tests {
namespace {

void gatherValues(Json& value, std::vector<Json*>& values) {
    values.push_back(&value);
    if (value.is_structured()) {
        for (Json& inner : value) {
            gatherValues(inner, values);
        }
    }
}

/// Changing bytes mostly breaks the syntax. This swaps one value, and so gets past the parser.
std::string withOneValueChanged(Json root, RandomStream& random) {
    static const Json awkward =
        R"j([0, 1, -1, 0.5, 1e-300, 63, 4096, 100000, 1000000, 1e9, 2147483647, -2147483648, 4294967296, 1e300, -1e300,
        18446744073709551615, "", "1 / 0", "0 / 0", "pow(10, 30)", "../x", "#", null, true, [], {}])j"_json;
    std::vector<Json*> values;
    gatherValues(root, values);
    const auto any = [&](const auto& list) -> auto& {
        return list[random.below(static_cast<int>(list.size()))];
    };
    Json& place = *any(values);
    if (place.is_structured() && !place.empty() && random.chance(0.5)) {
        place.erase(std::next(place.begin(), random.below(static_cast<int>(place.size()))));
    } else {
        place = Json(random.chance(0.8) ? any(awkward) : *any(values));
    }
    return root.dump();
}

} // namespace
} // namespace playbench::tests

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static const QCoreApplication application(*argc, *argv);
    return 0;
}

/// It leaves the first line, which names the target, alone.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    const std::string_view input(data, size);
    const std::size_t start = input.find('\n') + 1;
    auto random = playbench::RandomStream::derive(seed, "fuzz");
    if (const auto json =
            random.chance(0.7) ? playbench::parseJson(input.substr(start)).value : nullptr) {
        return start + playbench::tests::withOneValueChanged(*json, random)
                           .copy(data + start, room - start);
    }
    return start < room ? start + LLVMFuzzerMutate(data + start, size - start, room - start) : size;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    return playbench::tests::fuzz({data, size}) ? 0 : -1;
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
