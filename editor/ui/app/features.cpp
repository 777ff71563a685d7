#include "editor/ui/app/features.h"

/// Declares a feature's function and calls it. So a feature needs no header, and the linker keeps
/// it.
#define PLAYBENCH_FEATURE(add)                                                                     \
    void add(FeatureHost& host);                                                                   \
    add(host)

namespace playbench::editor::ui {

void addAllFeatures(FeatureHost& host) {
    PLAYBENCH_FEATURE(addPlaytestPanels);
    PLAYBENCH_FEATURE(addPreviewPanel);
    PLAYBENCH_FEATURE(addInspectorPanel);
    PLAYBENCH_FEATURE(addProblemsPanel);
    PLAYBENCH_FEATURE(addChangesPanel);
    PLAYBENCH_FEATURE(addBalancePanel);
    PLAYBENCH_FEATURE(addSearchPanel);
    PLAYBENCH_FEATURE(addBrowserPanel);

    PLAYBENCH_FEATURE(addTableEditor);
    PLAYBENCH_FEATURE(addDialogueEditor);
    PLAYBENCH_FEATURE(addElitesEditor);
    PLAYBENCH_FEATURE(addEvolutionsEditor);
    PLAYBENCH_FEATURE(addGeneratorEditor);
    PLAYBENCH_FEATURE(addLevelEditor);
    PLAYBENCH_FEATURE(addLootEditor);
    PLAYBENCH_FEATURE(addModeEditor);
    PLAYBENCH_FEATURE(addPrerequisitesEditors);
    PLAYBENCH_FEATURE(addRosterEditor);
    PLAYBENCH_FEATURE(addShopEditor);
    PLAYBENCH_FEATURE(addStatusesEditor);
    PLAYBENCH_FEATURE(addSynergiesEditor);
    PLAYBENCH_FEATURE(addTilesetEditor);
    PLAYBENCH_FEATURE(addWavesEditor);

    PLAYBENCH_FEATURE(addImporting);
}

} // namespace playbench::editor::ui
