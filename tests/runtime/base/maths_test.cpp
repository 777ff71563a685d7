#include "runtime/base/maths.h"
#include "runtime/base/random.h"
#include "runtime/base/ticks.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace playbench::tests {
namespace {

class MathsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sineFollowsTheLibrary() {
        QVERIFY(rc::check([] {
            const float turns = static_cast<float>(*rc::gen::inRange(-40000, 40000)) / 4099;
            RC_ASSERT(std::fabs(sineOfTurns(turns) - std::sin(turns * 2 * std::numbers::pi)) <
                      1e-6);
        }));
    }

    void powerFollowsTheLibrary() {
        QVERIFY(rc::check([] {
            const double base = *rc::gen::inRange(1, 100000) / 997.0;
            const double exponent = *rc::gen::inRange(-4000, 4000) / 100.0;
            RC_ASSERT(std::fabs(power(base, exponent) / std::pow(base, exponent) - 1) < 1e-11);
        }));
    }

    void durationsRoundToTheNearestTickAndAtLeastOne() {
        QCOMPARE(ticksFor(0.14), 8);
        QCOMPARE(ticksFor(0.45), 27);
        QCOMPARE(ticksFor(0.0001), 1);
    }

    void weightedPicksFollowTheirWeights() {
        RandomStream random = RandomStream::derive(1, "test");
        const std::array weights = {1.0, 0.0, 3.0};
        std::array<int, 3> picks{};
        for (int roll = 0; roll < 40000; ++roll) {
            ++picks.at(random.weighted(weights, std::identity()));
        }
        PLAYBENCH_NEAR(picks[0], 10000, 350);
        QCOMPARE(picks[1], 0);
    }
};

const Suite<MathsTest> mathsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "maths_test.moc"
