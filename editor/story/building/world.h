#pragma once

#include "editor/story/building/builder.h"
#include "editor/story/building/places.h"

namespace playbench::editor::story {

/// Makes a move of everything that can happen in a mode.
class World {
public:
    World(const Survey& survey, content::Ref<content::ModeDef> mode, const Scope& scope);

    /// Adds the work that it took to `work`.
    Model build(std::int64_t& work);

private:
    using Level = Builder::Level;
    using Item = Builder::Item;
    using Enemy = content::Ref<content::EnemyDef>;
    using Elite = content::Ref<content::EliteDef>;
    using Thing = Places::Thing;
    using Things = std::vector<const Thing*>;
    /// Makes the steps that hand out a number of an item.
    using Give = std::function<int(Item, int)>;

    struct Way {
        int from = 0;
        int to = 0;
        Test condition = {};
        bool isExit = false;
    };

    /// Placed enemies of one kind in one place.
    struct Guards {
        Occasion victim;
        Level level;
        Test reach;
        Location location;
        int count = 1;
        std::vector<std::uint64_t> keys = {};
    };

    // world.cpp
    Test at(const std::vector<int>& places) const;
    Test at(const std::vector<int>& places, const std::vector<int>& possiblePlaces) const;
    /// Whether the player can walk up to it.
    Test touches(const Thing& thing) const;
    int siteOf(const Thing& thing, const std::string& deed);
    /// The level whose triggers are sure to work there.
    static Level levelOf(const Thing& thing) { return thing.isInRoom ? Level() : thing.level; }
    void addOpening();
    int join(int site, int next);
    void addThings();
    /// A move that can be made once for each of the things.
    void useUp(const Things& things, const Test& guard, int site, int body,
               Move::Kind kind = Move::Kind::Ordinary);
    int roll(content::Ref<content::LootTableDef> table, bool isChosen, const Give& give, int next);
    void addChests(const Things& things);
    void addPickups(const Things& things);
    void addArea(const Thing& thing);
    void addNpcs();
    void addGoods();
    void addSurplus(int lying);

    // travel.cpp
    void findFreeWays();
    static std::string nameOfArea(const Thing& thing);
    int floorVariable();
    int goTo(int place, int next);
    /// Runs the areas that are left and entered on the way. `from` is -1 for an arrival.
    int cross(int from, int to, int next);
    int arrive(int place, int next);
    void addTravel(Test guard, int site, const Builder::Body& body);
    void addBorders();
    void addGate(const Thing& thing);
    void addExit(const Thing& thing);
    int descend(std::size_t floor, int next);
    void addFloors();
    int win(int next);

    // fights.cpp
    int kill(Level level, const Occasion& victim, bool isByPlayer, int next);
    /// Returns the test for whether they are all gone.
    Test addGuards(const Guards& guards);
    void addPlacedEnemies(const Things& things);
    void addCrowd(Level level, const Occasion& victim, const Test& guard, const Location& source);
    void addWaves();
    void addWavesIn(Level level, const std::vector<int>& places);
    void addSummoned();
    bool hasWaves(int place) const;
    /// Whether waves can be had there for as long as one likes.
    bool wavesGoOn(int place) const;
    /// Whether the player can leave and come back, which starts the waves again.
    bool canReturnTo(int place) const;

    // unprompted.cpp
    void addUnprompted();
    void addUnprompted(const Script& script, const Test& guard, bool isPlayers);
    void addLooseEnds();

    // endings.cpp
    void addEndings();
    void addCaveats();

    const content::Content& all_;
    const content::ModeDef& rules_;
    RecordKey key_;
    Builder builder_;
    Places places_;
    Model& model_;
    /// By place.
    std::vector<int> reached_;
    /// Places with the same number can always be walked between.
    std::vector<int> districts_;
    /// The districts and levels that an exit from within the district leads back into.
    std::set<std::pair<int, int>> returns_;
    std::vector<Way> ways_;
    /// The pairs of districts from one of which a way without a condition leads to the other.
    std::set<std::pair<int, int>> freeWays_;
    /// By the position of an area among the things, the variable that says it has run.
    std::map<int, int> spentAreas_;
    std::map<int, Things> npcs_;
    /// The enemies of the waves, and whether each is in the waves that repeat without end.
    std::map<int, bool> waved_;
    /// The elites that waves may bring, and that the story tells apart.
    std::vector<Elite> elites_;
    std::vector<int> wavePlaces_;
    /// The records whose scripts can remove an enemy without a death.
    std::set<RecordKey> vanishers_;
    /// The enemies and elites whose scripts can hurt themselves.
    std::set<RecordKey> selfHarmers_;
    /// Whether something other than the player can kill an enemy.
    bool hasOtherKillers_ = false;
    bool canAnyVanish_ = false;
    bool needsKills_ = false;
    bool travelChangesStory_ = false;
    /// How many floors have been entered, and whether the game is won in a way that no condition
    /// shows. -1 until they are needed.
    int floor_ = -1;
    int won_ = -1;
};

} // namespace playbench::editor::story
