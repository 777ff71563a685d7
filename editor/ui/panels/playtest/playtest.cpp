#include "editor/ui/panels/playtest/playtest.h"

#include "editor/export/playable.h"
#include "editor/ui/look/text.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {

Playtest::Playtest(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::replaced, this, &Playtest::stop);
    connect(&document, &Document::changed, this, &Playtest::passOn);
}

void Playtest::start(const sim::RunSetup& setup) {
    auto content = playableContent(document_.analysis());
    const bool isCurrent = static_cast<bool>(content);
    if (!isCurrent && game_) {
        content = game_->simulation().world().content;
    }
    auto simulation = content ? sim::Simulation::start(*content, setup) : content.error();
    if (simulation) {
        game_ = std::make_unique<player::Game>(std::move(*simulation));
        setup_ = setup;
        if (isCurrent) {
            heldBack_.clear();
            warning_.clear();
        }
    } else {
        warning_ = "Cannot play. " + qt(simulation.error().message);
    }
    Q_EMIT changed();
}

void Playtest::stop() {
    game_.reset();
    heldBack_.clear();
    warning_.clear();
    Q_EMIT changed();
}

void Playtest::passOn(const std::set<RecordKey>& records) {
    warning_.clear();
    if (game_) {
        const Analysis& analysis = document_.analysis();
        heldBack_.insert(records.begin(), records.end());
        Status applied =
            Error{"The project has " + countOf(analysis.count(Severity::Error), "error") + "."};
        if (analysis.count(Severity::Error) == 0) {
            sim::EditContent edit;
            for (const RecordKey& key : heldBack_) {
                edit.changes.push_back(playableRecord(analysis.resolved(), key));
            }
            applied = game_->apply(edit);
        }
        if (applied) {
            heldBack_.clear();
        } else {
            warning_ = "Playing the last good content. " + qt(applied.error().message);
        }
    }
    Q_EMIT changed();
}

} // namespace playbench::editor::ui
