#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/sim/api/sandbox.h"
#include "editor/ui/base/document/document.h"
#include "editor/ui/base/look/content_color.h"
#include "editor/ui/widgets/quick/row_model.h"

#include <QColor>
#include <QTimer>

namespace playbench::editor::ui {

/// The base of every visual editor. It turns the last good content into rows of marks, and
/// gestures into edits. Marks stand in columns, one a wave, at heights from 0 to 1.
///
/// A subclass names this base with its namespace, or qmllint does not find it.
class EditorModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes each editor's model.")
    /// Why the view is not of the present content; empty if it is.
    Q_PROPERTY(QString notice MEMBER notice_ NOTIFY refreshed)
    Q_PROPERTY(bool hasContent MEMBER hasContent_ NOTIFY refreshed)
    Q_PROPERTY(int waveCount READ waveCount NOTIFY refreshed)
    /// The wave that is being looked at, from 1.
    Q_PROPERTY(int wave READ wave WRITE setWave NOTIFY refreshed)
    /// The waves that have a column. A long table is shown in part, around `wave`.
    Q_PROPERTY(int firstWave READ firstWave NOTIFY refreshed)
    Q_PROPERTY(int columns READ columns NOTIFY refreshed)

public:
    explicit EditorModel(Document& document);

    /// Only an editor that is being shown does any work.
    void setActive(bool active);
    bool isActive() const { return isActive_; }
    void refreshSoon();

    int waveCount() const { return waveCount_; }
    int wave() const { return wave_; }
    virtual void setWave(int wave);
    int firstWave() const { return firstWave_; }
    int columns() const;
    /// Shows fewer columns in a view that has no room for the usual number.
    Q_INVOKABLE void fitColumns(int room);

    /// The edits between these two are one undo step, and scales hold still.
    Q_INVOKABLE void beginDrag();
    Q_INVOKABLE void endDrag();
    /// From the selection: at once with a typical build, or after asking for one.
    Q_INVOKABLE void playFromHere(bool askForBuild);

Q_SIGNALS:
    void refreshed();
    /// The editor should have the keyboard.
    void keyboardWanted();

protected:
    /// Fills the rows. Returns why there is nothing to show, or nothing.
    virtual QString refresh(const content::ContentPtr& all) = 0;

    /// What it shows as selected, which a type without a selected record leaves open.
    virtual Location placeToPlay() const { return document_.selection(); }
    /// An editor that reads only the records is refreshed without content, and is never stale.
    virtual bool needsContent() const { return true; }

    Document& document() const { return document_; }
    /// The selected record if it has this type and is in the content; else the last such, or the
    /// first.
    template <class Def>
    content::Ref<Def> subjectIn(const content::Content& all, const std::string& type,
                                std::string& id) const {
        const RecordKey& selected = document_.selection().key;
        id = selected.type == type && all.find<Def>(selected.id) ? selected.id : id;
        if (const auto& records = all.all<Def>();
            std::ranges::count(records, all.find<Def>(id)) == 0) {
            id = records.empty() ? "" : all.idOf(records.front());
        }
        return all.find<Def>(id);
    }

    /// The selected enemy, or the last one, or at first one from the default mode's first wave.
    content::Ref<content::EnemyDef> enemyIn(const content::Content& all, std::string& id) const;

    /// In the mode that uses `subject`, as `character` or the mode's first.
    static Result<sim::Sandbox> sandboxFor(const content::ContentPtr& all, const RecordKey& subject,
                                           const std::string& character = {});
    void showWaves(int count, int wave);

    bool isDragging() const { return gesture_ != Gesture::None; }
    /// The field's value when the drag began.
    Json valueBeforeDrag(const Location& field) const;
    /// As part of the drag, if there is one.
    bool apply(const Edit& edit) { return document_.apply(edit, gesture_); }
    bool set(const Location& field, Json value);

    void refreshNow();

private:
    Document& document_;
    QTimer refreshTimer_;
    bool isActive_ = false;
    bool hasContent_ = false;
    QString notice_;
    int waveCount_ = 1;
    int columnRoom_ = std::numeric_limits<int>::max();
    int wave_ = 1;
    int firstWave_ = 1;
    Gesture gesture_ = Gesture::None;
    Project beforeDrag_;
};

/// "950", "12.3k", "1.2M": short enough for a cell.
QString compact(double value);

/// The smallest round number that leaves some room above `highest`.
double axisTopFor(double highest);

/// Roles of the rows that the shared QML components take.
namespace roles {
constexpr auto bars = "column from to tint label tip";
constexpr auto cells = "column row label tip heat isAlert";
constexpr auto lines = "group points tint isBold";
constexpr auto choices = "key label tint isChosen tip";
constexpr auto figures = "label tint share cells tip";
} // namespace roles

/// Adds one row of a cell grid, shaded by each value's share of the largest.
void addCellRow(RowModel::Rows& cells, int row, const std::vector<forecast::Derived>& values,
                const std::function<QString(double)>& format = compact);

/// A card for each of thousands would take too long, so a large type shows those near the chosen
/// one.
template <class Record>
std::vector<Record> neighboursOf(const Record& chosen, const std::vector<Record>& all) {
    constexpr std::ptrdiff_t reach = 100;
    const std::ptrdiff_t block = (std::ranges::find(all, chosen) - all.begin()) / reach * reach;
    return {all.begin() + std::max<std::ptrdiff_t>(0, block - reach),
            all.begin() + std::min(std::ssize(all), block + 2 * reach)};
}

} // namespace playbench::editor::ui
