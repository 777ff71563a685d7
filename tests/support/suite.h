#pragma once

#include "tests/support/projects.h"

// QCOMPARE asks whether a JSON value converts to this, which needs the whole type.
#include <QFloat16>
#include <QTest>

#include <functional>

namespace playbench::tests {

/// By the name of the suite's file.
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();

/// `part` if the text has it, and otherwise the text, for a failure to show.
inline std::string partOrWhole(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos ? part : text;
}

/// At the end of a test file: `const Suite<WavesTest> wavesSuite(__FILE__);`
template <class Tests>
struct Suite {
    explicit Suite(const char* file) noexcept {
        suites()[QString::fromStdString(std::filesystem::path(file).stem().string())] = [] {
            return std::make_unique<Tests>();
        };
    }
};

} // namespace playbench::tests

namespace QTest {

template <>
inline char* toString(const std::string& t) {
    return qstrdup(t.c_str());
}

template <>
inline char* toString(const playbench::Json& t) {
    return qstrdup(t.dump().c_str());
}

} // namespace QTest

#define PLAYBENCH_NEAR(actual, expected, tolerance)                                                \
    do {                                                                                           \
        const double measured = (actual);                                                          \
        QVERIFY2(std::fabs(measured - (expected)) <= (tolerance),                                  \
                 qPrintable(QString("%1 is not near %2").arg(measured).arg(expected)));            \
    } while (false)

#define PLAYBENCH_CONTAINS(text, part) QCOMPARE(partOrWhole(text, part), std::string(part))
