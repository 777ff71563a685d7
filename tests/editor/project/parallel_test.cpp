#include "editor/project/parallel.h"
#include "tests/support/suite.h"

#include <QtConcurrentRun>

namespace playbench::tests {
namespace {

class ParallelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyIndexIsVisitedOnceAlsoWhenEveryThreadOfThePoolAsks() {
        const auto visitsOnce = [] {
            std::vector<int> visits(10000);
            editor::forEachIndexInParallel(visits.size(),
                                           [&](std::size_t index) { ++visits[index]; });
            return std::ranges::count(visits, 1) == std::ssize(visits);
        };
        QList<QFuture<bool>> jobs;
        while (jobs.size() < qsizetype{4} * QThread::idealThreadCount()) {
            jobs += QtConcurrent::run(visitsOnce);
        }
        QVERIFY(visitsOnce());
        QVERIFY(std::ranges::all_of(jobs, [](const QFuture<bool>& job) { return job.result(); }));
    }
};

const Suite<ParallelTest> parallelSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "parallel_test.moc"
