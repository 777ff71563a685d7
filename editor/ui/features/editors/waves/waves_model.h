#pragma once

#include "editor/ui/widgets/quick/editor_model.h"
#include "runtime/forecast/waves.h"

#include <array>

namespace playbench::editor::ui {

/// The timeline of a wave table.
class WavesModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* legend MEMBER legend_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* marks MEMBER marks_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* mix MEMBER mix_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* lines MEMBER lines_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* cells MEMBER cells_ CONSTANT)
    /// Of the rows of cells that the balance lab has added.
    Q_PROPERTY(QList<QString> resultNames MEMBER resultNames_ NOTIFY refreshed)
    Q_PROPERTY(playbench::editor::ui::RowModel* results MEMBER results_ CONSTANT)
    /// The other end of the selected range, which is `wave` when one wave is selected.
    Q_PROPERTY(int anchorWave MEMBER anchor_ NOTIFY refreshed)

    /// The waves that are rows. The others come from rules, or repeat the last row.
    Q_PROPERTY(int rowCount MEMBER rowCount_ NOTIFY refreshed)
    /// Whether the rules make a wave up to the table's last.
    Q_PROPERTY(bool hasRuledWaves MEMBER hasRuledWaves_ NOTIFY refreshed)
    /// Where the waves after the rows come from; empty if there are none.
    Q_PROPERTY(QString origin MEMBER origin_ NOTIFY refreshed)

public:
    explicit WavesModel(Document& document);

    void setWave(int wave) override { pick(wave, false); }
    Q_INVOKABLE void pick(int wave, bool extend);
    /// `curve` counts interval, group size, cap and elite chance from 0.
    Q_INVOKABLE playbench::editor::ui::RowModel* pointsOf(int curve) const {
        return points_.at(curve);
    }
    Q_INVOKABLE void dragPoint(int curve, int wave, double height);
    Q_INVOKABLE void insertWave();
    Q_INVOKABLE void duplicateWave();
    Q_INVOKABLE void moveWave(int from, int to);
    Q_INVOKABLE void interpolate();
    Q_INVOKABLE void turnIntoTable();

private:
    using Forecasts = std::vector<forecast::WaveForecast>;

    QString refresh(const content::ContentPtr& all) override;
    Location placeToPlay() const override { return locationOf(wave()); }
    void showMix(const content::Content& all, const content::WaveTableDef& table,
                 const std::vector<content::WaveDef>& inView, const Forecasts& forecasts);
    void showCurves(const content::WaveTableDef& table,
                    const std::vector<content::WaveDef>& inView);
    void showCells(const Forecasts& forecasts);
    void showResults();
    Location locationOf(int wave) const;
    void applyAndFollow(const Edit& edit);

    std::string table_;
    int rowCount_ = 0;
    bool hasRules_ = false;
    bool hasRuledWaves_ = false;
    bool isEndless_ = false;
    QString origin_;
    int anchor_ = 1;
    /// The wave that a range was last extended to. Selecting any other ends the range.
    int rangeEnd_ = 0;
    std::array<double, 4> tops_{};
    RowModel* legend_ = new RowModel(this, roles::choices);
    RowModel* marks_ =
        new RowModel(this, "column bosses hazards news newTint tip isFlagged flagTint");
    RowModel* mix_ = new RowModel(this, roles::bars);
    RowModel* lines_ = new RowModel(this, roles::lines);
    std::array<RowModel*, 4> points_{};
    RowModel* cells_ = new RowModel(this, roles::cells);
    RowModel* results_ = new RowModel(this, roles::cells);
    QStringList resultNames_;
};

} // namespace playbench::editor::ui
