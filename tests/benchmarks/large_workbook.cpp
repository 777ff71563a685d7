#include "editor/exchange/workbooks/extract/workbook_extract.h"
#include "editor/project/text/record_text.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/projects.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>

#include <benchmark/benchmark.h>
#include <unistd.h>

namespace playbench::tests {
namespace {

/// That many enemies like the sample's walker, each with its own name, numbers and formula.
std::string workbookOfEnemies(std::int64_t rows, const std::string& name) {
    const Json walker = valueIn(survivors(), "enemies/walker");
    std::vector<editor::Patch> patches;
    std::vector<editor::RecordKey> keys;
    for (std::int64_t index = 0; index < rows; ++index) {
        Json enemy = walker;
        enemy["name"] = "Enemy " + std::to_string(index);
        enemy["max_health"] = std::to_string(10 + index % 90) + " + 8 * wave";
        enemy["move_speed"] = 40.5 + static_cast<double>(index % 100);
        const editor::RecordKey& key =
            keys.emplace_back(editor::RecordKey{"enemies", "enemy_" + std::to_string(index)});
        patches.push_back({key, nullptr, editor::readRecord(key, enemy.dump())});
    }
    return must(extractWorkbook(survivors().with(patches), keys, name)).bytes;
}

/// Runs the command, and returns the most memory that it held, in MiB; 0 if it failed. getrusage
/// would count the memory that this program had when it started the command.
double peakOfImport(const Sandbox& sandbox, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(sandbox.path("").string()));
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(QCoreApplication::applicationDirPath() + "/playbench", arguments);
    double peak = 0;
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(10)) {
        QFile status(QString("/proc/%1/status").arg(process.processId()));
        const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
        peak = std::max(peak, text.section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 1024);
    }
    return process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0 ? peak : 0;
}

/// The whole command: reading, checking, and writing a file for each row.
void importWorkbook(benchmark::State& state, const std::string& name) {
    const std::int64_t rows = state.range(0);
    const std::string bytes = workbookOfEnemies(rows, name);
    while (state.KeepRunning()) {
        const Sandbox sandbox;
        sandbox.write(name, bytes);
        // The command flushes the disk, and should not pay for the run before it.
        ::sync();
        double peak = 0;
        const double seconds =
            secondsOf([&] { peak = peakOfImport(sandbox, {"import", "project", name.c_str()}); });
        if (peak == 0 ||
            !exists(sandbox.path("project/enemies/enemy_" + std::to_string(rows - 1) + ".json"))) {
            state.SkipWithError("The import failed.");
            return;
        }
        state.SetIterationTime(seconds);
        state.counters["peak_mib"] = peak;
        state.counters["us_a_row"] = seconds * 1e6 / static_cast<double>(rows);
    }
}

void atThreeLengths(benchmark::internal::Benchmark* run) {
    run->Arg(12'500)->Arg(25'000)->Arg(50'000);
    run->Unit(benchmark::kMillisecond)->Iterations(1)->UseManualTime();
}

BENCHMARK_CAPTURE(importWorkbook, xlsx, "enemies.xlsx")
    ->Name("workbook/xlsx")
    ->Apply(atThreeLengths);
BENCHMARK_CAPTURE(importWorkbook, ods, "enemies.ods")->Name("workbook/ods")->Apply(atThreeLengths);

} // namespace
} // namespace playbench::tests
