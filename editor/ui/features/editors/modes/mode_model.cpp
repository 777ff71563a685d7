#include "editor/ui/features/editors/modes/mode_model.h"

#include "editor/checks/pools.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/base/ticks.h"
#include "runtime/forecast/director.h"

#include <QPointF>

#include <algorithm>
#include <array>

namespace playbench::editor::ui {

namespace {

/// A made-up player, who may take one hit as the first build-up is nearly over.
struct ExamplePlayer {
    const char* name;
    double health;
    double hit;
    QColor Theme::* color;
};

constexpr std::array<ExamplePlayer, 3> examplePlayers = {
    {{"is never hurt", 1, 0, &Theme::good},
     {"loses 40% at once", 1, 0.4, &Theme::warning},
     {"stays at 20% health", 0.2, 0, &Theme::error}}};

QList<QPointF> curveOf(const content::DirectorDef& def, const ExamplePlayer& player, double seconds,
                       double top) {
    const int ticks = ticksFor(seconds);
    const int stride = std::max(1, ticks / 600);
    const std::vector<double> rates = forecast::directorRates(
        def, {player.health, player.hit, ticksFor(def.buildUpTime * 0.7)}, ticks + 1);
    QList<QPointF> points;
    for (int tick = 0; tick <= ticks; tick += stride) {
        points += QPointF(1.0 * tick / ticks, 1 - rates[tick] / top);
    }
    return points;
}

/// Where a mode keeps the settings of a system that is switched off.
std::string keptPointerOf(const ModeSystem& system) {
    return childPointer("/switched_off", pathOfPointer(system.pointer));
}

} // namespace

void ModeModel::chooseMode(const QString& id) {
    document().select({{"modes", id.toStdString()}});
}

void ModeModel::toggle(int system) {
    const ModeSystem& chosen = modeSystems().at(system);
    beginDrag();
    isOn(chosen) ? switchOff(chosen) : switchOn(chosen);
    endDrag();
    document().select({mode_, chosen.pointer});
}

void ModeModel::setUp(int system) {
    document().reveal({mode_, modeSystems().at(system).settings});
}

QString ModeModel::refresh(const content::ContentPtr& /*all*/) {
    const Project& project = document().project();
    const RecordKey& selected = document().selection().key;
    mode_ = selected.type == "modes" && project.find(selected) ? selected : mode_;
    if (!project.find(mode_)) {
        mode_ = {"modes", textAt(document().resolved({RecordKey::project()}), "/default_mode")};
    }
    if (document().resolved({mode_}) == nullptr) {
        return "Choose a mode that can be read, or press Ctrl+N to make one.";
    }
    RowModel::Rows modes;
    for (const RecordPtr& record : project.records("modes")) {
        modes.push_back({qt(record->key.id), qt(document().nameOf(record->key)),
                         QColor(Qt::transparent), record->key == mode_, qt(record->key.name())});
    }
    modes_->set(modes);
    RowModel::Rows systems;
    std::map<int, int> heights;
    for (const ModeSystem& system : modeSystems()) {
        // Systems that share their settings each answer for their own switch.
        const bool shares = std::ranges::count(modeSystems(), std::string_view(system.settings),
                                               &ModeSystem::settings) > 1;
        std::vector<Diagnostic> problems;
        std::ranges::copy_if(document().diagnosticsOf(mode_), std::back_inserter(problems),
                             [&](const Diagnostic& one) {
                                 return pointerIsWithin(one.pointer,
                                                        shares ? system.pointer : system.settings);
                             });
        std::ranges::stable_sort(problems, {}, &Diagnostic::severity);
        QStringList messages;
        for (const Diagnostic& problem : problems) {
            messages += qt(problem.message);
        }
        systems.push_back(
            {system.column, heights[system.column]++, system.name, system.help, isOn(system),
             messages.join("\n"),
             theme().colorOf(problems.empty() ? Severity::Advice : problems.front().severity)});
    }
    systems_->set(systems);
    showDirector();
    return {};
}

Location ModeModel::placeToPlay() const {
    return document().selection().key == mode_ ? document().selection() : Location{mode_};
}

bool ModeModel::isOn(const ModeSystem& system) const {
    const Json* value = document().resolved({mode_, system.pointer});
    return value != nullptr && (*system.off == '\0' || *value != Json::parse(system.off));
}

void ModeModel::switchOn(const ModeSystem& system) {
    if (const JsonPtr kept = sharedCopyOf(document().authored({mode_, keptPointerOf(system)}))) {
        const bool isLast = document().authored({mode_, "/switched_off"})->size() == 1;
        set({mode_, system.pointer}, *kept);
        apply(removeField(document().project(), mode_,
                          isLast ? "/switched_off" : keptPointerOf(system)));
        return;
    }
    QString value = system.on;
    if (*system.needs != '\0') {
        const bool isMissing = document().project().records(system.needs).empty();
        const RecordKey key = isMissing ? RecordKey{system.needs, mode_.id}
                                        : document().project().records(system.needs).front()->key;
        if (isMissing) {
            apply(createRecord(document().project(), key));
        }
        value.replace('$', qt(Json(key.id).dump()));
    }
    set({mode_, system.pointer}, Json::parse(value.toStdString()));
}

void ModeModel::switchOff(const ModeSystem& system) {
    const JsonPtr own = sharedCopyOf(document().authored({mode_, system.pointer}));
    if (*system.off != '\0') {
        set({mode_, system.pointer}, Json::parse(system.off));
    } else if (own) {
        apply(removeField(document().project(), mode_, system.pointer));
    } else {
        Q_EMIT document().notified(
            "This comes from the mode that it extends. Switch it off there.");
    }
    if (own && (*system.needs != '\0' || *own != Json::parse(system.on))) {
        set({mode_, keptPointerOf(system)}, *own);
    }
}

void ModeModel::showDirector() {
    // A longer chart would take too long to work out.
    constexpr double mostSeconds = 3600;
    const content::ContentPtr all = isSetAt(document().resolved({mode_}), "/director/enabled")
                                        ? document().lastGoodContent()
                                        : nullptr;
    const auto mode =
        all ? all->find<content::ModeDef>(mode_.id) : content::Ref<content::ModeDef>();
    seconds_ = 0;
    highestRate_ = 0;
    if (!mode) {
        return;
    }
    const content::DirectorDef& def = (*all)[mode].director;
    seconds_ =
        std::min(mostSeconds, axisTopFor(2 * (def.buildUpTime + def.peakTime + def.restTime)));
    highestRate_ = axisTopFor(std::max(def.peakRate, def.restRate));
    RowModel::Rows curves;
    RowModel::Rows legend;
    for (const ExamplePlayer& player : examplePlayers) {
        curves.push_back({0, QVariant::fromValue(curveOf(def, player, seconds_, highestRate_)),
                          theme().*player.color, false});
        legend.push_back({player.name, player.name, theme().*player.color, false, ""});
    }
    curves_->set(curves);
    legend_->set(legend);
}

extern void addModeEditor(FeatureHost& host) {
    host.addEditor({.title = "Systems",
                    .types = {"modes"},
                    .qmlFile = "features/editors/modes/ModeEditor.qml",
                    .makeModel = newModel<ModeModel>});
}

} // namespace playbench::editor::ui
