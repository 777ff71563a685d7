#pragma once

#include "tests/support/projects.h"

// QCOMPARE asks whether a JSON value converts to this, which needs the whole type.
#include <QFloat16>
#include <QTest>

#include <functional>

namespace playbench::tests {

/// By the name of the suite's file.
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();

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
inline char* toString(const std::string& text) {
    return qstrdup(text.c_str());
}

template <>
inline char* toString(const playbench::Json& value) {
    return qstrdup(value.dump().c_str());
}

} // namespace QTest

#define PLAYBENCH_NEAR(actual, expected, tolerance)                                                \
    do {                                                                                           \
        const double measured = (actual);                                                          \
        QVERIFY2(std::fabs(measured - (expected)) <= (tolerance),                                  \
                 qPrintable(QString("%1 is not near %2").arg(measured).arg(expected)));            \
    } while (false)

#define PLAYBENCH_CONTAINS(text, part)                                                             \
    do {                                                                                           \
        const std::string whole = (text);                                                          \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                            \
    } while (false)
