/* The answers, events, replies and requests of alife, whole. It is generated from the protocol's
 * description: `UPDATE_DOCS=1 cargo test -p alife-protocol --test generated`.
 *
 * - The library owns these structs, and may add fields at their ends. Never make or copy one.
 * - Where there is no value, a pointer is null, an id is 0, an entity has no kind and a pose no map.
 * - A struct with `kind` first is one of several cases. `kind` names the case, and only the field of
 *   that name is set.
 * - Positions are in the host's axes. Lengths are in metres, and times in seconds; for ever is infinity.
 */
#ifndef ALIFE_DATA_H
#define ALIFE_DATA_H

#include "alife.h"

// Give these two to `alife_fits_protocol` before you read any struct here.
#define ALIFE_PROTOCOL_SIZE 2044u
#define ALIFE_PROTOCOL_FINGERPRINT 2597791994u

// More kinds of `AlifeEvent` and `AlifeRequest`.
#define ALIFE_EVENT_JOB_POSTED 1567
#define ALIFE_EVENT_JOB_DEFERRED 1568
#define ALIFE_EVENT_JOB_ACCEPTED 1569
#define ALIFE_EVENT_JOB_ENDED 1570
#define ALIFE_EVENT_CONTACT_FOUND 1571
#define ALIFE_EVENT_CONTACT_ENDED 1572
#define ALIFE_EVENT_DANGER_MARKED 1573
#define ALIFE_EVENT_LOADED 1574
#define ALIFE_EVENT_DELIVERED 1575
#define ALIFE_EVENT_SITE_SHORT 1576
#define ALIFE_EVENT_SITE_RELIEVED 1577
#define ALIFE_EVENT_FIRED 1578
#define ALIFE_EVENT_IMPACT 1586
#define ALIFE_EVENT_SKIP_STOPPED 1587
#define ALIFE_EVENT_PLAYER_DIED 1588
#define ALIFE_EVENT_PLAYER_RESPAWNED 1589
#define ALIFE_EVENT_VICTORY 1601
#define ALIFE_EVENT_EVENT_FAILED 1602
#define ALIFE_EVENT_OPERATION_STARTED 2794
#define ALIFE_EVENT_PHASE_BEGAN 2795
#define ALIFE_EVENT_OPERATION_ENDED 2796
#define ALIFE_EVENT_MISSION_OFFERED 2797
#define ALIFE_EVENT_MISSION_ENDED 2798
#define ALIFE_EVENT_BORN 2912
#define ALIFE_EVENT_STARVED 2913
#define ALIFE_EVENT_PREY_ATTACKED 2914
#define ALIFE_EVENT_DIED_OUT 2915
#define ALIFE_EVENT_IMMIGRATED 2916
#define ALIFE_EVENT_ROUTINE_CHANGED 2976
#define ALIFE_EVENT_ATTITUDE_CHANGED 2977
#define ALIFE_EVENT_TRADED 2978
#define ALIFE_EVENT_ROBBED 2979
#define ALIFE_EVENT_BEHAVIOUR 1603
#define ALIFE_REQUEST_IMPACT 2376

typedef struct AlifeDataAllCounters AlifeDataAllCounters;
typedef struct AlifeDataArea AlifeDataArea;
typedef struct AlifeDataAttachment AlifeDataAttachment;
typedef struct AlifeDataAttitudeChanged AlifeDataAttitudeChanged;
typedef struct AlifeDataAwareness AlifeDataAwareness;
typedef struct AlifeDataBehaviourEvent AlifeDataBehaviourEvent;
typedef struct AlifeDataBelongings AlifeDataBelongings;
typedef struct AlifeDataBorn AlifeDataBorn;
typedef struct AlifeDataBounds AlifeDataBounds;
typedef struct AlifeDataCacheChange AlifeDataCacheChange;
typedef struct AlifeDataCacheInfo AlifeDataCacheInfo;
typedef struct AlifeDataCargoInfo AlifeDataCargoInfo;
typedef struct AlifeDataClaimant AlifeDataClaimant;
typedef struct AlifeDataClaimantObserver AlifeDataClaimantObserver;
typedef struct AlifeDataClassDefinition AlifeDataClassDefinition;
typedef struct AlifeDataConsignment AlifeDataConsignment;
typedef struct AlifeDataContact AlifeDataContact;
typedef struct AlifeDataContactInfo AlifeDataContactInfo;
typedef struct AlifeDataContactSummary AlifeDataContactSummary;
typedef struct AlifeDataController AlifeDataController;
typedef struct AlifeDataCounters AlifeDataCounters;
typedef struct AlifeDataDamageDefinition AlifeDataDamageDefinition;
typedef struct AlifeDataDiedOut AlifeDataDiedOut;
typedef struct AlifeDataEconomy AlifeDataEconomy;
typedef struct AlifeDataEconomyInfo AlifeDataEconomyInfo;
typedef struct AlifeDataEdit AlifeDataEdit;
typedef struct AlifeDataEventArrived AlifeDataEventArrived;
typedef struct AlifeDataEventCache AlifeDataEventCache;
typedef struct AlifeDataEventCaptured AlifeDataEventCaptured;
typedef struct AlifeDataEventChanged AlifeDataEventChanged;
typedef struct AlifeDataEventClaimDropped AlifeDataEventClaimDropped;
typedef struct AlifeDataEventContactEnded AlifeDataEventContactEnded;
typedef struct AlifeDataEventContactFound AlifeDataEventContactFound;
typedef struct AlifeDataEventCrossed AlifeDataEventCrossed;
typedef struct AlifeDataEventDangerMarked AlifeDataEventDangerMarked;
typedef struct AlifeDataEventDelivered AlifeDataEventDelivered;
typedef struct AlifeDataEventDespawned AlifeDataEventDespawned;
typedef struct AlifeDataEventDisengaged AlifeDataEventDisengaged;
typedef struct AlifeDataEventDiverted AlifeDataEventDiverted;
typedef struct AlifeDataEventDowned AlifeDataEventDowned;
typedef struct AlifeDataEventEngaged AlifeDataEventEngaged;
typedef struct AlifeDataEventFightEnded AlifeDataEventFightEnded;
typedef struct AlifeDataEventFightStarted AlifeDataEventFightStarted;
typedef struct AlifeDataEventFired AlifeDataEventFired;
typedef struct AlifeDataEventGroupAdded AlifeDataEventGroupAdded;
typedef struct AlifeDataEventGroupGone AlifeDataEventGroupGone;
typedef struct AlifeDataEventHordeEnded AlifeDataEventHordeEnded;
typedef struct AlifeDataEventHordeFormed AlifeDataEventHordeFormed;
typedef struct AlifeDataEventHordeNotice AlifeDataEventHordeNotice;
typedef struct AlifeDataEventHordeSpawnFailed AlifeDataEventHordeSpawnFailed;
typedef struct AlifeDataEventHordeStarted AlifeDataEventHordeStarted;
typedef struct AlifeDataEventImpact AlifeDataEventImpact;
typedef struct AlifeDataEventJobAccepted AlifeDataEventJobAccepted;
typedef struct AlifeDataEventJobDeferred AlifeDataEventJobDeferred;
typedef struct AlifeDataEventJobEnded AlifeDataEventJobEnded;
typedef struct AlifeDataEventJobPosted AlifeDataEventJobPosted;
typedef struct AlifeDataEventKilled AlifeDataEventKilled;
typedef struct AlifeDataEventLeaderChanged AlifeDataEventLeaderChanged;
typedef struct AlifeDataEventLeaseEnded AlifeDataEventLeaseEnded;
typedef struct AlifeDataEventLoaded AlifeDataEventLoaded;
typedef struct AlifeDataEventLootGone AlifeDataEventLootGone;
typedef struct AlifeDataEventMemberAdded AlifeDataEventMemberAdded;
typedef struct AlifeDataEventMemberRemoved AlifeDataEventMemberRemoved;
typedef struct AlifeDataEventMet AlifeDataEventMet;
typedef struct AlifeDataEventOrderEnded AlifeDataEventOrderEnded;
typedef struct AlifeDataEventOutOfFuel AlifeDataEventOutOfFuel;
typedef struct AlifeDataEventParted AlifeDataEventParted;
typedef struct AlifeDataEventPlayerDied AlifeDataEventPlayerDied;
typedef struct AlifeDataEventPlayerRespawned AlifeDataEventPlayerRespawned;
typedef struct AlifeDataEventReleased AlifeDataEventReleased;
typedef struct AlifeDataEventRerouted AlifeDataEventRerouted;
typedef struct AlifeDataEventReseated AlifeDataEventReseated;
typedef struct AlifeDataEventRose AlifeDataEventRose;
typedef struct AlifeDataEventSetDown AlifeDataEventSetDown;
typedef struct AlifeDataEventSiteAdded AlifeDataEventSiteAdded;
typedef struct AlifeDataEventSiteEmptied AlifeDataEventSiteEmptied;
typedef struct AlifeDataEventSiteRelieved AlifeDataEventSiteRelieved;
typedef struct AlifeDataEventSiteRemoved AlifeDataEventSiteRemoved;
typedef struct AlifeDataEventSiteShort AlifeDataEventSiteShort;
typedef struct AlifeDataEventSkipStopped AlifeDataEventSkipStopped;
typedef struct AlifeDataEventSpawnFailed AlifeDataEventSpawnFailed;
typedef struct AlifeDataEventSpawned AlifeDataEventSpawned;
typedef struct AlifeDataEventStalled AlifeDataEventStalled;
typedef struct AlifeDataEventTaken AlifeDataEventTaken;
typedef struct AlifeDataEventTeleported AlifeDataEventTeleported;
typedef struct AlifeDataEventTownFell AlifeDataEventTownFell;
typedef struct AlifeDataEventTransferred AlifeDataEventTransferred;
typedef struct AlifeDataEventVehicleAdded AlifeDataEventVehicleAdded;
typedef struct AlifeDataEventVehicleGone AlifeDataEventVehicleGone;
typedef struct AlifeDataExplanation AlifeDataExplanation;
typedef struct AlifeDataFactionDefinition AlifeDataFactionDefinition;
typedef struct AlifeDataFightInfo AlifeDataFightInfo;
typedef struct AlifeDataFightLosses AlifeDataFightLosses;
typedef struct AlifeDataFigure AlifeDataFigure;
typedef struct AlifeDataFigureCircle AlifeDataFigureCircle;
typedef struct AlifeDataFigureLine AlifeDataFigureLine;
typedef struct AlifeDataFigureRectangle AlifeDataFigureRectangle;
typedef struct AlifeDataForage AlifeDataForage;
typedef struct AlifeDataForageStock AlifeDataForageStock;
typedef struct AlifeDataForecast AlifeDataForecast;
typedef struct AlifeDataFrontSegment AlifeDataFrontSegment;
typedef struct AlifeDataGameResult AlifeDataGameResult;
typedef struct AlifeDataGate AlifeDataGate;
typedef struct AlifeDataGoodsTotal AlifeDataGoodsTotal;
typedef struct AlifeDataGround AlifeDataGround;
typedef struct AlifeDataGroupExplanation AlifeDataGroupExplanation;
typedef struct AlifeDataGroupInfo AlifeDataGroupInfo;
typedef struct AlifeDataHandedOver AlifeDataHandedOver;
typedef struct AlifeDataHordeInfo AlifeDataHordeInfo;
typedef struct AlifeDataHordePhase AlifeDataHordePhase;
typedef struct AlifeDataHordePhaseFormed AlifeDataHordePhaseFormed;
typedef struct AlifeDataImmigrated AlifeDataImmigrated;
typedef struct AlifeDataInhabitants AlifeDataInhabitants;
typedef struct AlifeDataItem AlifeDataItem;
typedef struct AlifeDataJob AlifeDataJob;
typedef struct AlifeDataJobOutcome AlifeDataJobOutcome;
typedef struct AlifeDataKillBox AlifeDataKillBox;
typedef struct AlifeDataKillBoxInfo AlifeDataKillBoxInfo;
typedef struct AlifeDataKnownOwner AlifeDataKnownOwner;
typedef struct AlifeDataLift AlifeDataLift;
typedef struct AlifeDataLoad AlifeDataLoad;
typedef struct AlifeDataLoot AlifeDataLoot;
typedef struct AlifeDataMapInfo AlifeDataMapInfo;
typedef struct AlifeDataMark AlifeDataMark;
typedef struct AlifeDataMemberInfo AlifeDataMemberInfo;
typedef struct AlifeDataMessage AlifeDataMessage;
typedef struct AlifeDataMissionEnded AlifeDataMissionEnded;
typedef struct AlifeDataMissionInfo AlifeDataMissionInfo;
typedef struct AlifeDataMissionOffered AlifeDataMissionOffered;
typedef struct AlifeDataObserver AlifeDataObserver;
typedef struct AlifeDataOperationEnded AlifeDataOperationEnded;
typedef struct AlifeDataOperationInfo AlifeDataOperationInfo;
typedef struct AlifeDataOperationStarted AlifeDataOperationStarted;
typedef struct AlifeDataOrder AlifeDataOrder;
typedef struct AlifeDataOrdnanceDefinition AlifeDataOrdnanceDefinition;
typedef struct AlifeDataOrdnanceInfo AlifeDataOrdnanceInfo;
typedef struct AlifeDataOutbreakInfo AlifeDataOutbreakInfo;
typedef struct AlifeDataOutcome AlifeDataOutcome;
typedef struct AlifeDataOutfit AlifeDataOutfit;
typedef struct AlifeDataOverlay AlifeDataOverlay;
typedef struct AlifeDataPhaseBegan AlifeDataPhaseBegan;
typedef struct AlifeDataPlan AlifeDataPlan;
typedef struct AlifeDataPlayerInfo AlifeDataPlayerInfo;
typedef struct AlifeDataPopulation AlifeDataPopulation;
typedef struct AlifeDataPreyAttacked AlifeDataPreyAttacked;
typedef struct AlifeDataPrice AlifeDataPrice;
typedef struct AlifeDataQueuedOrder AlifeDataQueuedOrder;
typedef struct AlifeDataQuote AlifeDataQuote;
typedef struct AlifeDataRecipe AlifeDataRecipe;
typedef struct AlifeDataRemains AlifeDataRemains;
typedef struct AlifeDataRequestCheckSight AlifeDataRequestCheckSight;
typedef struct AlifeDataRequestCheckSpot AlifeDataRequestCheckSpot;
typedef struct AlifeDataRequestFollow AlifeDataRequestFollow;
typedef struct AlifeDataRequestFreeze AlifeDataRequestFreeze;
typedef struct AlifeDataRequestImpact AlifeDataRequestImpact;
typedef struct AlifeDataRequestInspect AlifeDataRequestInspect;
typedef struct AlifeDataRequestRemove AlifeDataRequestRemove;
typedef struct AlifeDataRequestSpawn AlifeDataRequestSpawn;
typedef struct AlifeDataRequestUpdate AlifeDataRequestUpdate;
typedef struct AlifeDataRobbed AlifeDataRobbed;
typedef struct AlifeDataRouteCounters AlifeDataRouteCounters;
typedef struct AlifeDataRouteInfo AlifeDataRouteInfo;
typedef struct AlifeDataRouteOutcome AlifeDataRouteOutcome;
typedef struct AlifeDataRouteThreat AlifeDataRouteThreat;
typedef struct AlifeDataRouteTravel AlifeDataRouteTravel;
typedef struct AlifeDataRouteTravelFerry AlifeDataRouteTravelFerry;
typedef struct AlifeDataRouteTravelGate AlifeDataRouteTravelGate;
typedef struct AlifeDataRouteTravelOwn AlifeDataRouteTravelOwn;
typedef struct AlifeDataRouteTravelWade AlifeDataRouteTravelWade;
typedef struct AlifeDataRouteWaypoint AlifeDataRouteWaypoint;
typedef struct AlifeDataRoutine AlifeDataRoutine;
typedef struct AlifeDataRoutineChanged AlifeDataRoutineChanged;
typedef struct AlifeDataSeatInfo AlifeDataSeatInfo;
typedef struct AlifeDataSettingInfo AlifeDataSettingInfo;
typedef struct AlifeDataShape AlifeDataShape;
typedef struct AlifeDataShapeCircle AlifeDataShapeCircle;
typedef struct AlifeDataShapeLine AlifeDataShapeLine;
typedef struct AlifeDataSideInfo AlifeDataSideInfo;
typedef struct AlifeDataSiteAssessment AlifeDataSiteAssessment;
typedef struct AlifeDataSiteInfo AlifeDataSiteInfo;
typedef struct AlifeDataSkipStop AlifeDataSkipStop;
typedef struct AlifeDataSkipStopEnemy AlifeDataSkipStopEnemy;
typedef struct AlifeDataSkipStopEvent AlifeDataSkipStopEvent;
typedef struct AlifeDataSpawnCounters AlifeDataSpawnCounters;
typedef struct AlifeDataSpawnExplanation AlifeDataSpawnExplanation;
typedef struct AlifeDataSpawnPointInfo AlifeDataSpawnPointInfo;
typedef struct AlifeDataStarved AlifeDataStarved;
typedef struct AlifeDataStimulus AlifeDataStimulus;
typedef struct AlifeDataStrength AlifeDataStrength;
typedef struct AlifeDataSummary AlifeDataSummary;
typedef struct AlifeDataTarget AlifeDataTarget;
typedef struct AlifeDataTask AlifeDataTask;
typedef struct AlifeDataTaskBoard AlifeDataTaskBoard;
typedef struct AlifeDataTaskChase AlifeDataTaskChase;
typedef struct AlifeDataTaskFollow AlifeDataTaskFollow;
typedef struct AlifeDataTaskGarrison AlifeDataTaskGarrison;
typedef struct AlifeDataTaskHold AlifeDataTaskHold;
typedef struct AlifeDataTaskHoldUntil AlifeDataTaskHoldUntil;
typedef struct AlifeDataTaskMove AlifeDataTaskMove;
typedef struct AlifeDataTaskPatrol AlifeDataTaskPatrol;
typedef struct AlifeDataTaskRearm AlifeDataTaskRearm;
typedef struct AlifeDataTaskShell AlifeDataTaskShell;
typedef struct AlifeDataTaskStrike AlifeDataTaskStrike;
typedef struct AlifeDataTemplateDefinition AlifeDataTemplateDefinition;
typedef struct AlifeDataTotals AlifeDataTotals;
typedef struct AlifeDataTownInfo AlifeDataTownInfo;
typedef struct AlifeDataTraded AlifeDataTraded;
typedef struct AlifeDataTravel AlifeDataTravel;
typedef struct AlifeDataTravelFerry AlifeDataTravelFerry;
typedef struct AlifeDataTravelGate AlifeDataTravelGate;
typedef struct AlifeDataTravelOwn AlifeDataTravelOwn;
typedef struct AlifeDataTravelWade AlifeDataTravelWade;
typedef struct AlifeDataTriggerFailed AlifeDataTriggerFailed;
typedef struct AlifeDataTurn AlifeDataTurn;
typedef struct AlifeDataTurnEvent AlifeDataTurnEvent;
typedef struct AlifeDataTurnMessage AlifeDataTurnMessage;
typedef struct AlifeDataUnitCount AlifeDataUnitCount;
typedef struct AlifeDataUsage AlifeDataUsage;
typedef struct AlifeDataVehicleDefinition AlifeDataVehicleDefinition;
typedef struct AlifeDataVehicleInfo AlifeDataVehicleInfo;
typedef struct AlifeDataWait AlifeDataWait;
typedef struct AlifeDataWaitHost AlifeDataWaitHost;
typedef struct AlifeDataWaitLinger AlifeDataWaitLinger;
typedef struct AlifeDataWaitObserver AlifeDataWaitObserver;
typedef struct AlifeDataWaitRetry AlifeDataWaitRetry;
typedef struct AlifeDataWaitTurn AlifeDataWaitTurn;
typedef struct AlifeDataWaypoint AlifeDataWaypoint;
typedef struct AlifeDataWork AlifeDataWork;
typedef struct AlifeDataWorkAirStrike AlifeDataWorkAirStrike;
typedef struct AlifeDataWorkGoods AlifeDataWorkGoods;
typedef struct AlifeDataWorkLift AlifeDataWorkLift;
typedef struct AlifeDataWorkMission AlifeDataWorkMission;
typedef struct AlifeDataWorkReinforcements AlifeDataWorkReinforcements;
typedef struct AlifeDataWorkShelling AlifeDataWorkShelling;
typedef struct AlifeDataWorldCounters AlifeDataWorldCounters;
typedef struct AlifeDataZone AlifeDataZone;
typedef struct AlifeDataZoneInfo AlifeDataZoneInfo;

// Work done and work waiting.
struct AlifeDataAllCounters {
  // The runtime's.
  const AlifeDataCounters *runtime;
  // The behaviours', each as `name.counter`.
  const char *const *behaviours_names;
  const uint64_t *behaviours;
  size_t behaviours_count;
};

// The answer to the question of the same name.
struct AlifeDataAnswer {
  // The name of the case.
  const char *kind;
  // The clocks, and how many there are and have been.
  const AlifeDataSummary *summary;
  // A hash of all state, as sixteen hexadecimal digits.
  const char *state_hash;
  // Work done and work waiting, the behaviours' included.
  const AlifeDataAllCounters *counters;
  // The settings whose keys begin with `prefix`.
  const AlifeDataSettingInfo *const *settings;
  size_t settings_count;
  // The section that the host has attached to saves under a name, if any.
  const AlifeDataAttachment *attachment;
  // The names of those sections.
  const char *const *attachments;
  size_t attachments_count;
  // How the game ended, if it has a victory and has ended.
  const AlifeDataGameResult *victory;
  // The turn of the script that the frame waits for, if any.
  const AlifeDataTurn *turn;
  // A number from 0 to 1 that follows from the seed, the world's time, a `purpose` and a `subject`
  // such as an id. Scripts use it in place of their own random numbers.
  const double *roll;
  // The maps.
  const AlifeDataMapInfo *const *maps;
  size_t maps_count;
  // The sides, with their strengths and relations.
  const AlifeDataSideInfo *const *sides;
  size_t sides_count;
  // The factions. Each side is one too.
  const AlifeDataFactionDefinition *const *factions;
  size_t factions_count;
  // The classes of member.
  const AlifeDataClassDefinition *const *classes;
  size_t classes_count;
  // The kinds of vehicle.
  const AlifeDataVehicleDefinition *const *vehicle_kinds;
  size_t vehicle_kinds_count;
  // The templates of groups.
  const AlifeDataTemplateDefinition *const *templates;
  size_t templates_count;
  // One group.
  const AlifeDataGroupInfo *group;
  // The groups that pass every test that is given, by id. `near` and `radius` go together, and with
  // them the nearest come first.
  const uint64_t *groups;
  size_t groups_count;
  // One member.
  const AlifeDataMemberInfo *member;
  // One vehicle.
  const AlifeDataVehicleInfo *vehicle;
  // Every vehicle, or those within `radius` metres of `near`.
  const uint64_t *vehicles;
  size_t vehicles_count;
  // One player.
  const AlifeDataPlayerInfo *player;
  // Every player who has ever joined.
  const AlifeDataPlayerInfo *const *players;
  size_t players_count;
  // The observers.
  const AlifeDataObserver *const *observers;
  size_t observers_count;
  // Why a group is where it is, and in the state that it is in.
  const AlifeDataGroupExplanation *explain;
  // What a behaviour has dressed a member in, if any has.
  const AlifeDataOutfit *outfit;
  // The key of something, if it has one.
  const char *key;
  // Whatever has a key, if anything does.
  AlifeEntity find;
  // The host's bytes on something.
  const uint8_t *data;
  size_t data_count;
  // The goods that something holds. It may be a corpse or a wreck.
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  // The totals of each good.
  const char *const *goods_totals_names;
  const AlifeDataGoodsTotal *const *goods_totals;
  size_t goods_totals_count;
  // What one of a good weighs, in kilograms.
  const double *weight;
  // What a new group of a template costs.
  const uint64_t *price;
  // What a site earns, makes, uses up and wants, and its condition.
  const AlifeDataEconomyInfo *economy;
  // What a group carries, and its room for goods and passengers.
  const AlifeDataCargoInfo *cargo;
  // How many more of a good a group can load.
  const uint64_t *room_for;
  // Every corpse and wreck that has goods, or those within `radius` metres of `near`.
  const AlifeDataLoot *const *loot;
  size_t loot_count;
  // The corpses and wrecks that virtual fights have left, or those within `radius` metres of
  // `near`.
  const AlifeDataRemains *const *remains;
  size_t remains_count;
  // Every virtual fight, oldest first.
  const AlifeDataFightInfo *const *fights;
  size_t fights_count;
  // How a fight between some groups would go, unless either party has nobody who can fight.
  const AlifeDataForecast *forecast;
  // What a side knows of a group or a player. This question and the seven after it are errors
  // unless the side keeps contacts.
  const AlifeDataContactInfo *contact;
  // A side's contacts, or those within `radius` metres of `near`, the nearest first.
  const AlifeDataContactInfo *const *contacts;
  size_t contacts_count;
  // The threat that a side believes to be at a place. 1 is about one squad on the spot.
  const double *threat;
  // The same along straight lines through some places.
  const AlifeDataRouteThreat *threat_along;
  // Who a side believes controls a place, if anyone does.
  const char *control;
  // Where on a map a side believes that its ground meets its enemies'.
  const AlifeDataFrontSegment *const *front_line;
  size_t front_line_count;
  // Who a side believes holds each site.
  const AlifeDataKnownOwner *const *known_sites;
  size_t known_sites_count;
  // How a fight of a side's groups against some of its contacts would go, by what was seen of
  // those.
  const AlifeDataForecast *forecast_against;
  // What a group has to shell or strike with, and how soon it could hit a place.
  const AlifeDataOrdnanceInfo *ordnance;
  // One job, until it has ended.
  const AlifeDataJob *job;
  // The jobs on the board, or those of one side.
  const AlifeDataJob *const *jobs;
  size_t jobs_count;
  // One site.
  const AlifeDataSiteInfo *site;
  // The sites that pass every test that is given. With `near` and `radius` the nearest come first.
  const AlifeDataSiteInfo *const *sites;
  size_t sites_count;
  // The zones.
  const AlifeDataZoneInfo *const *zones;
  size_t zones_count;
  // Whether a zone forbids something to a side at a place.
  const AlifeBool *forbids;
  // The gates.
  const AlifeDataGate *const *gates;
  size_t gates_count;
  // The ambient spawn points.
  const AlifeDataSpawnPointInfo *const *spawn_points;
  size_t spawn_points_count;
  // The kill boxes.
  const AlifeDataKillBoxInfo *const *kill_boxes;
  size_t kill_boxes_count;
  // What the ground is like at a place, unless that is on no map with terrain.
  const AlifeDataGround *ground;
  // The edits to the ground that are in force.
  const AlifeDataEdit *const *terrain_edits;
  size_t terrain_edits_count;
  // The nearest place within `radius` metres where a way of moving can stand and nothing is
  // blocked.
  AlifePose standing_near;
  // Whether a group has a way to the very place.
  const AlifeBool *can_reach;
  // Whether nothing hides two poses from each other. Each height is that of the eye or the target.
  const AlifeBool *line_of_sight;
  // A route, planned at once. It is that of a `group`, from where that is unless `from` says, or of
  // anyone with a `mode` of moving.
  const AlifeDataRouteInfo *route;
  // One layer of a map as plain shapes, or the part of it within `radius` metres of `near`. With a
  // `side` it has only what that side knows.
  const AlifeDataOverlay *overlay;
  // The cells that slow a way of moving, as such a layer. A mark's weight is the share of speed
  // lost.
  const AlifeDataOverlay *route_grid;
  // The hordes.
  const AlifeDataHordeInfo *const *hordes;
  size_t hordes_count;
  // The towns and supply caches of the outbreak, if it is on.
  const AlifeDataOutbreakInfo *outbreak;
  // The names of the commanders.
  const char *const *commanders;
  size_t commanders_count;
  // What the commander of a name is doing, on what belief, and the missions that it offers.
  const AlifeDataPlan *plan;
  // How each species of wildlife is doing.
  const AlifeDataPopulation *const *populations;
  size_t populations_count;
  // The forage at a place, and within a radius of it.
  const AlifeDataForage *forage;
  // How many people a site has, and what they think of each side.
  const AlifeDataInhabitants *inhabitants;
  // A group's part in its timetable, if it has one.
  const AlifeDataRoutine *routine;
  // What a site asks and offers for one of each good that it trades in.
  const AlifeDataPrice *const *prices;
  size_t prices_count;
  // What a market asks and offers for so many of a good.
  const AlifeDataQuote *quote;
  // The page of the replay that `start_replay` began, as HTML. Recording goes on.
  const char *replay;
};

// A circle on a map.
struct AlifeDataArea {
  // Its centre.
  AlifePose centre;
  // Its radius in metres.
  double radius;
};

// A section of the host's own in a save.
struct AlifeDataAttachment {
  // The version that the host gave it.
  uint64_t version;
  // Its bytes.
  const uint8_t *data;
  size_t data_count;
};

// A site's attitude to a side has passed 0.5, which is friendly, or −0.5, which is hostile.
struct AlifeDataAttitudeChanged {
  // The site.
  uint64_t site;
  // The side.
  const char *side;
  // The attitude now, from −1 to 1.
  double attitude;
  // Where the site is.
  AlifePose at;
};

// What a group's side knows around it, and what its enemies know of it.
struct AlifeDataAwareness {
  // The threat that its side believes to be where it is, if the side keeps contacts.
  const double *threat;
  // Its side's three nearest contacts within 3 km, the nearest first.
  const AlifeDataContactSummary *const *knows_of;
  size_t knows_of_count;
  // Each side's contact on it.
  const AlifeDataContactSummary *const *known_by;
  size_t known_by_count;
};

// A behaviour or a script announced an event of its own.
struct AlifeDataBehaviourEvent {
  // Its name.
  const char *from;
  // What kind of event it is, in its own words.
  const char *kind;
  // The event.
  const AlifeValue *data;
};

// The key, data and goods that something had when it left the world.
struct AlifeDataBelongings {
  // Its key, which is now free for another.
  const char *key;
  // The host's bytes on it.
  const uint8_t *data;
  size_t data_count;
  // The goods that it held.
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  // Who got those goods: a corpse, a wreck, or the group that it merged into.
  AlifeEntity goods_holder;
};

// A herd had young, out of every observer's sight.
struct AlifeDataBorn {
  // The name of its species.
  const char *species;
  // The herd.
  uint64_t group;
  // How many were born.
  uint64_t count;
  // Where.
  AlifePose at;
};

// A rectangle with its sides east and north.
struct AlifeDataBounds {
  // Its south-west corner.
  AlifePose low;
  // Its north-east corner.
  AlifePose high;
};

// What became of a supply cache.
struct AlifeDataCacheChange {
  // The name of the case. These have no field: hidden, found, emptied, gone.
  const char *kind;
  // It shows on the map like this from now on.
  const char *marked;
};

// A supply cache.
struct AlifeDataCacheInfo {
  // The site of its town.
  uint64_t town;
  // Where it is.
  AlifePose at;
  // What it was filled with.
  const AlifeDataItem *const *items;
  size_t items_count;
  // Whether a player has found it.
  AlifeBool is_found;
  // Whether all has been taken.
  AlifeBool is_emptied;
  // How a map should show it.
  const char *marker;
};

// What a group carries, and what more it could.
struct AlifeDataCargoInfo {
  // The goods that it holds itself and in its vehicles.
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  // The weight that it can carry when empty, in kilograms.
  double capacity;
  // How many passengers it can take.
  uint64_t free_seats;
  // How far it can drive before a tank is empty, in metres, if it burns fuel.
  const double *fuel_range;
};

// Who claims a set.
struct AlifeDataClaimant {
  // The name of the case. These have no field: pin, policy.
  const char *kind;
  // An observer.
  const AlifeDataClaimantObserver *observer;
  // The activator of that name.
  const char *activator;
  // The handed-in claim with that key.
  const uint64_t *claim;
};

struct AlifeDataClaimantObserver {
  // Which.
  uint64_t id;
  // The metres to it at its last scan.
  double distance;
};

// A kind of member.
struct AlifeDataClassDefinition {
  // What commands and saves call it.
  const char *name;
  // The combat unit that it fights as, if not the one of its own name.
  const char *unit;
  // Its marching speed on the best ground, in metres a second.
  double speed;
  // Its way of moving.
  const char *mode;
  // Its rank. The highest leads.
  uint64_t rank;
  // What the host dresses it in.
  const char *kit;
  // A full load of ammunition, in rounds.
  uint64_t ammunition;
  // The magazine that it carries; with none it shares no ammunition.
  const char *magazine;
  // The weight of goods that it can carry, in kilograms.
  double capacity;
  // What it adds to a group's price. Its refills and healing cost shares of this.
  uint64_t price;
};

// The goods that an order loads or delivers, and the other party.
struct AlifeDataConsignment {
  // Who gives or gets them: a site, group, member, vehicle or player, or a corpse or a wreck.
  AlifeEntity holder;
  // The one good to move. With none, all are moved in the order of their names.
  const char *good;
  // The most to move. With none, as many as there are and as fit.
  const uint64_t *count;
  // How much world time to give it.
  double limit;
};

// What a side knows of one enemy group or hostile player. It may be out of date, and the target may
// be dead.
struct AlifeDataContact {
  // The group or the player.
  AlifeEntity target;
  // Its side. A player may have none.
  const char *side;
  // Where it was.
  AlifePose place;
  // How it was moving, in metres a second east and north.
  AlifePose velocity;
  // Whether it was in the air.
  AlifeBool airborne;
  // When it was last seen or heard; while it is in sight, when it was last seen to change.
  double seen;
  // Whether a group has it in sight, so that it does not age. What a friend's group sees is as old
  // as `world.knowledge.share_delay`.
  AlifeBool in_sight;
  // How it was last noticed.
  const char *source;
  // The side that noticed it: the one that holds this contact, or a friend.
  const char *noticed_by;
  // How far from `place` it may have been even then, in metres.
  double error;
  // How fast that distance grows while it is out of sight, in metres a second.
  double drift;
  // When it is dropped if it stays out of sight. It means nothing while it is in sight.
  double expires;
  // What was seen of its strength, unless it has only ever been heard.
  const AlifeDataStrength *strength;
};

// A contact, with what time has made of it.
struct AlifeDataContactInfo {
  // What was seen or heard.
  const AlifeDataContact *contact;
  // How far from its place the target may be by now, in metres.
  double radius;
  // How much to trust it, from 1 down to a quarter.
  double confidence;
  // Whether it is in sight or was a moment ago.
  AlifeBool is_current;
};

// One contact, in brief.
struct AlifeDataContactSummary {
  // The name of the side that holds it.
  const char *known_to;
  // Whom it is on.
  AlifeEntity target;
  // How it was last noticed.
  const char *source;
  // Whether it is in sight.
  AlifeBool in_sight;
  // For how long it has been out of sight and hearing.
  double age;
  // How far its place is from the explained group, in metres. None is on another map.
  const double *distance;
};

// Whoever gives commands: the host, a commander of its own, or stock behaviour.
struct AlifeDataController {
  const char *name;
  AlifeBool stock;
};

// Work done and work waiting, for each system.
struct AlifeDataCounters {
  // Orders, movement and meetings.
  const AlifeDataWorldCounters *world;
  // Routes.
  const AlifeDataRouteCounters *routes;
  // Routes asked for and not yet planned.
  uint64_t route_backlog;
  // Work units spent on beginning fights and on their rounds.
  uint64_t fight_work;
  // Meetings that wait their turn, and fights with a round that is overdue.
  uint64_t fight_backlog;
  // The spawn lifecycle.
  const AlifeDataSpawnCounters *spawn;
  // Sets in the spawn queue.
  uint64_t spawn_backlog;
  // Commands of behaviours that the world refused.
  uint64_t commands_refused;
  // Work units that were charged to behaviours' budgets.
  uint64_t behaviour_work;
  // Events that were dropped unread.
  uint64_t events_dropped;
};

// The mean damage of a shot, from 0 to 1,000. A total equal to a unit's toughness kills it.
struct AlifeDataDamageDefinition {
  // Against `Armour::Infantry`.
  const double *infantry;
  // Against `Armour::Soft`.
  const double *soft;
  // Against `Armour::Light`.
  const double *light;
  // Against `Armour::Heavy`.
  const double *heavy;
  // Against `Armour::Air`.
  const double *air;
};

// The last herd of a species on a map died or left.
struct AlifeDataDiedOut {
  // The name of the species.
  const char *species;
  // Where that herd was.
  AlifePose at;
};

// What a site earns, makes, uses up and wants. Rates are by the hour of world time.
struct AlifeDataEconomy {
  // How many of each good it gains in an hour.
  const char *const *income_names;
  const double *income;
  size_t income_count;
  // How it turns goods into others.
  const AlifeDataRecipe *const *recipes;
  size_t recipes_count;
  // How many of each good it uses up in an hour.
  const char *const *upkeep_names;
  const double *upkeep;
  size_t upkeep_count;
  // How many of each good it wants to have in stock.
  const char *const *wants_names;
  const uint64_t *wants;
  size_t wants_count;
  // The stock of each good at which it stops earning and making more.
  const char *const *storage_names;
  const uint64_t *storage;
  size_t storage_count;
};

// A site's economy, and how it is going.
struct AlifeDataEconomyInfo {
  // What it earns, makes, uses up and wants, as it could be set again.
  const AlifeDataEconomy *economy;
  // Its condition, from 0, which is ruined, to 1.
  double condition;
  // Whether it has failed to pay its upkeep, and has not been relieved since.
  AlifeBool is_short;
};

// A change to part of a map.
struct AlifeDataEdit {
  // Which map.
  uint64_t map;
  // What happens.
  const char *change;
  // Where.
  const AlifeDataShape *shape;
  // How many metres a block rises above the ground. It hides what is behind it up to there; at the
  // default of 0 it hides nothing.
  double height;
};

// Something that happened.
struct AlifeDataEvent {
  // The name of the case. These have no field: relations_changed, zones_changed, skip_ended,
  // horde_paused, horde_resumed.
  const char *kind;
  // A group was created, with its members and vehicles, or split off from another.
  const AlifeDataEventGroupAdded *group_added;
  // A group lost its last member. `by` is who killed that member.
  const AlifeDataEventGroupGone *group_gone;
  // A member joined a group from outside the world.
  const AlifeDataEventMemberAdded *member_added;
  // A member changed group.
  const AlifeDataEventTransferred *transferred;
  // A member died, aboard a vehicle or not. `force` is that of the vehicle.
  const AlifeDataEventKilled *killed;
  // A member left the world without dying.
  const AlifeDataEventMemberRemoved *member_removed;
  // An essential member fell where another would have died.
  const AlifeDataEventDowned *downed;
  // A group has a new leader.
  const AlifeDataEventLeaderChanged *leader_changed;
  // A command, or recovery, changed a group's side, stance or truce, or a member's or a vehicle's
  // state. A load that applies an edit to a site tells of it so too.
  const AlifeDataEventChanged *changed;
  // An empty vehicle was created.
  const AlifeDataEventVehicleAdded *vehicle_added;
  // A vehicle was destroyed or removed. `group` is who drove it.
  const AlifeDataEventVehicleGone *vehicle_gone;
  // Some of a group, or else a player, got into or out of a vehicle.
  const AlifeDataEventReseated *reseated;
  // A group that was riding is on foot.
  const AlifeDataEventSetDown *set_down;
  // A vehicle's tank is empty.
  const AlifeDataEventOutOfFuel *out_of_fuel;
  // A group was put somewhere else: by a command, or because it could not stand where it was.
  const AlifeDataEventTeleported *teleported;
  // A group came out of a gate.
  const AlifeDataEventCrossed *crossed;
  // A group reached where its order led, or a point of its patrol.
  const AlifeDataEventArrived *arrived;
  // An order was completed, failed or was cancelled.
  const AlifeDataEventOrderEnded *order_ended;
  // A group came as near as it can, and holds there with its order unfinished.
  const AlifeDataEventStalled *stalled;
  // A real group's waypoints changed.
  const AlifeDataEventRerouted *rerouted;
  // A group's nearest hostile within range is now `other`.
  const AlifeDataEventMet *met;
  // A group's last hostile left its range.
  const AlifeDataEventParted *parted;
  // A site changed hands, or was left to nobody.
  const AlifeDataEventCaptured *captured;
  // A lease ran out.
  const AlifeDataEventLeaseEnded *lease_ended;
  // The host took a group, which is now real.
  const AlifeDataEventTaken *taken;
  // The host gave a group back.
  const AlifeDataEventReleased *released;
  // A fight, or a real enemy, began to hold a group.
  const AlifeDataEventEngaged *engaged;
  // A fight, or a real enemy, let a group go.
  const AlifeDataEventDisengaged *disengaged;
  // A group broke off to do something that it was not told, such as run away.
  const AlifeDataEventDiverted *diverted;
  // Something happened that groups may notice.
  const AlifeDataStimulus *stimulus;
  // A command added a site.
  const AlifeDataEventSiteAdded *site_added;
  // A site was removed.
  const AlifeDataEventSiteRemoved *site_removed;
  // The last of a site's goods were taken.
  const AlifeDataEventSiteEmptied *site_emptied;
  // A corpse or a wreck has no goods any more. `expired` is what was left when its time ran out,
  // and is empty if all were taken.
  const AlifeDataEventLootGone *loot_gone;
  // A job is open for anyone to take up: it is new, or all who answered it are gone.
  const AlifeDataEventJobPosted *job_posted;
  // Someone serves a job, but for this reason cannot yet.
  const AlifeDataEventJobDeferred *job_deferred;
  // These groups or players answer a job, and are expected at that time.
  const AlifeDataEventJobAccepted *job_accepted;
  // A job ended, with so much of it `done` by these `answerers`.
  const AlifeDataEventJobEnded *job_ended;
  // A side has a new contact, sees one that it had only heard, or finds one again after a minute or
  // more. `at` is where it believes the target to be.
  const AlifeDataEventContactFound *contact_found;
  // A side no longer has a contact, which it last believed to be `at` a place.
  const AlifeDataEventContactEnded *contact_ended;
  // A command, or a contact that faded, added to a side's memory of danger.
  const AlifeDataEventDangerMarked *danger_marked;
  // A group took goods on board. `site` is `from`, if that is a site.
  const AlifeDataEventLoaded *loaded;
  // A group handed cargo over. `site` is `to`, if that is a site.
  const AlifeDataEventDelivered *delivered;
  // A site could not pay its upkeep, for lack of this good.
  const AlifeDataEventSiteShort *site_short;
  // A site that was short pays its upkeep again.
  const AlifeDataEventSiteRelieved *site_relieved;
  // A gun fired, or an aircraft let go. The shot `lands` at that time about the place of its `aim`,
  // with a standard deviation of `scatter` metres. `kind` is the vehicle's, as a position in
  // `World::vehicle_kinds`.
  const AlifeDataEventFired *fired;
  // The host confirmed a spawn. `nearest_observer` is in metres, as of the request.
  const AlifeDataEventSpawned *spawned;
  // The host confirmed the removal of a body that lives on as data.
  const AlifeDataEventDespawned *despawned;
  // An attempt to spawn a body came to nothing. It will be made again.
  const AlifeDataEventSpawnFailed *spawn_failed;
  // One of the host's claims ended without being released. `entity` is the first of those that
  // spawn together with the one claimed.
  const AlifeDataEventClaimDropped *claim_dropped;
  // Two virtual groups began to fight. Others may join them.
  const AlifeDataEventFightStarted *fight_started;
  // A virtual fight is over, passed to the host, or became part of another. `groups` is all who
  // took part, and `holders` the sides that were left on the field. `winner` is the first of those
  // that beat an enemy group. `losses` has each side that took part, and is empty for a fight that
  // became part of another, which counts them.
  const AlifeDataEventFightEnded *fight_ended;
  // A shell or a bomb landed, on screen or off. The vehicle `by` fired it, and may be gone.
  const AlifeDataEventImpact *impact;
  // A skip was cut short, with this much time `left`. Its end is told as that of any other.
  const AlifeDataEventSkipStopped *skip_stopped;
  // The host said that a player died, aboard a vehicle or not. `by_group` is the killer's group.
  // Only a script hears of it.
  const AlifeDataEventPlayerDied *player_died;
  // The host said that a dead player lives again. Only a script hears of it.
  const AlifeDataEventPlayerRespawned *player_respawned;
  // An attempt started no horde.
  const char *horde_skipped;
  // A horde has its location and its slots, and begins to form.
  const AlifeDataEventHordeStarted *horde_started;
  // One try at adding a member came to nothing.
  const AlifeDataEventHordeSpawnFailed *horde_spawn_failed;
  // A horde's last member was created, and its lifetime has begun.
  const AlifeDataEventHordeFormed *horde_formed;
  // A horde is gone, and its slots are free.
  const AlifeDataEventHordeEnded *horde_ended;
  // Something to show every player.
  const AlifeDataEventHordeNotice *horde_notice;
  // A dead member or player has risen as a new member.
  const AlifeDataEventRose *rose;
  // A town has fallen, for good.
  const AlifeDataEventTownFell *town_fell;
  // Something became of a supply cache.
  const AlifeDataEventCache *cache;
  // The game has been won, or drawn.
  const AlifeDataGameResult *victory;
  // One of the commands of a scenario's event was refused. The rest are still given.
  const AlifeDataTriggerFailed *event_failed;
  // A behaviour or a script announced an event of its own.
  const AlifeDataBehaviourEvent *behaviour;
  // A commander has begun an operation.
  const AlifeDataOperationStarted *operation_started;
  // An operation has entered a phase, its first included.
  const AlifeDataPhaseBegan *phase_began;
  // An operation is over.
  const AlifeDataOperationEnded *operation_ended;
  // A commander has put a mission for players on the board of jobs. Take it up with `accept_job`.
  const AlifeDataMissionOffered *mission_offered;
  // A mission is over, by what has really happened.
  const AlifeDataMissionEnded *mission_ended;
  // A herd had young, out of every observer's sight.
  const AlifeDataBorn *born;
  // Some of a herd died of hunger.
  const AlifeDataStarved *starved;
  // Predators caught up with a herd.
  const AlifeDataPreyAttacked *prey_attacked;
  // The last herd of a species on a map died or left.
  const AlifeDataDiedOut *died_out;
  // A herd came from beyond a map on which its species had died out.
  const AlifeDataImmigrated *immigrated;
  // A group set off for an entry of its timetable.
  const AlifeDataRoutineChanged *routine_changed;
  // A site's attitude to a side has passed 0.5, which is friendly, or −0.5, which is hostile.
  const AlifeDataAttitudeChanged *attitude_changed;
  // Goods were sold for money. Either the buyer or the seller is the market.
  const AlifeDataTraded *traded;
  // A caravan gave up its money, and as much of its cargo as the robbers could carry.
  const AlifeDataRobbed *robbed;
};

struct AlifeDataEventArrived {
  uint64_t group;
  uint64_t order;
  AlifePose at;
};

struct AlifeDataEventCache {
  uint64_t site;
  AlifePose at;
  const AlifeDataCacheChange *change;
};

struct AlifeDataEventCaptured {
  uint64_t site;
  const char *side;
  const char *from;
};

struct AlifeDataEventChanged {
  AlifeEntity entity;
};

struct AlifeDataEventClaimDropped {
  AlifeEntity entity;
  uint64_t key;
  const char *reason;
  const char *owner;
};

struct AlifeDataEventContactEnded {
  const char *side;
  AlifeEntity target;
  AlifePose at;
  const char *reason;
};

struct AlifeDataEventContactFound {
  const char *side;
  AlifeEntity target;
  AlifePose at;
  const char *source;
};

struct AlifeDataEventCrossed {
  uint64_t group;
  AlifePose from;
  AlifePose at;
};

struct AlifeDataEventDangerMarked {
  const char *side;
  AlifePose at;
  double weight;
};

struct AlifeDataEventDelivered {
  uint64_t group;
  AlifeEntity to;
  uint64_t site;
  const char *good;
  uint64_t count;
  AlifePose at;
};

struct AlifeDataEventDespawned {
  AlifeEntity body;
  uint64_t group;
  AlifePose at;
};

struct AlifeDataEventDisengaged {
  uint64_t group;
};

struct AlifeDataEventDiverted {
  uint64_t group;
  uint64_t order;
  const char *reason;
};

struct AlifeDataEventDowned {
  uint64_t group;
  uint64_t member;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
};

struct AlifeDataEventEngaged {
  uint64_t group;
};

struct AlifeDataEventFightEnded {
  uint64_t fight;
  const uint64_t *groups;
  size_t groups_count;
  AlifePose at;
  const char *const *holders;
  size_t holders_count;
  const char *winner;
  const AlifeDataFightLosses *const *losses;
  size_t losses_count;
};

struct AlifeDataEventFightStarted {
  uint64_t fight;
  const uint64_t *groups;
  size_t groups_count;
  AlifePose at;
};

struct AlifeDataEventFired {
  uint64_t group;
  uint64_t vehicle;
  const char *side;
  uint64_t kind;
  AlifePose from;
  AlifePose aim;
  double scatter;
  double lands;
};

struct AlifeDataEventGroupAdded {
  uint64_t group;
};

struct AlifeDataEventGroupGone {
  uint64_t group;
  const char *side;
  AlifePose at;
  const char *fate;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
  const AlifeDataBelongings *belongings;
};

struct AlifeDataEventHordeEnded {
  // Which horde.
  uint64_t horde;
  // Its location's name.
  const char *location;
  // The members that were created.
  uint64_t size;
  // Why it ended.
  const char *reason;
};

struct AlifeDataEventHordeFormed {
  // Which horde.
  uint64_t horde;
  // Its location's name.
  const char *location;
  // The members that were created.
  uint64_t size;
};

struct AlifeDataEventHordeNotice {
  // Which horde.
  uint64_t horde;
  // What to say.
  const char *notice;
  // The location's name, if the settings give it away.
  const char *location;
};

struct AlifeDataEventHordeSpawnFailed {
  // Which horde.
  uint64_t horde;
  // Why. When no spot would do, this is the fault of the last one tried.
  const char *cause;
};

struct AlifeDataEventHordeStarted {
  // Which horde.
  uint64_t horde;
  // Its location's name.
  const char *location;
  // The members that it will have.
  uint64_t size;
};

struct AlifeDataEventImpact {
  AlifePose at;
  double radius;
  uint64_t by;
  uint64_t group;
  const char *side;
};

struct AlifeDataEventJobAccepted {
  uint64_t job;
  const AlifeEntity *answerers;
  size_t answerers_count;
  double expected;
};

struct AlifeDataEventJobDeferred {
  uint64_t job;
  const char *reason;
};

struct AlifeDataEventJobEnded {
  uint64_t job;
  const char *side;
  const char *kind;
  AlifePose at;
  const AlifeDataJobOutcome *outcome;
  uint64_t done;
  const AlifeEntity *answerers;
  size_t answerers_count;
};

struct AlifeDataEventJobPosted {
  uint64_t job;
  const char *side;
  const char *kind;
  AlifePose at;
};

struct AlifeDataEventKilled {
  uint64_t group;
  uint64_t member;
  const char *side;
  AlifePose at;
  const char *class_;
  uint64_t aboard;
  const char *force;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
  const AlifeDataBelongings *belongings;
};

struct AlifeDataEventLeaderChanged {
  uint64_t group;
  uint64_t leader;
};

struct AlifeDataEventLeaseEnded {
  uint64_t group;
};

struct AlifeDataEventLoaded {
  uint64_t group;
  AlifeEntity from;
  uint64_t site;
  const char *good;
  uint64_t count;
  AlifePose at;
};

struct AlifeDataEventLootGone {
  AlifeEntity holder;
  AlifePose at;
  const char *const *expired_names;
  const uint64_t *expired;
  size_t expired_count;
};

struct AlifeDataEventMemberAdded {
  uint64_t group;
  uint64_t member;
  const char *source;
};

struct AlifeDataEventMemberRemoved {
  uint64_t group;
  uint64_t member;
  AlifePose at;
  uint64_t aboard;
  const char *sink;
  const AlifeDataBelongings *belongings;
};

struct AlifeDataEventMet {
  uint64_t group;
  uint64_t other;
  double distance;
};

struct AlifeDataEventOrderEnded {
  uint64_t group;
  uint64_t order;
  const AlifeDataOutcome *outcome;
};

struct AlifeDataEventOutOfFuel {
  uint64_t vehicle;
};

struct AlifeDataEventParted {
  uint64_t group;
};

struct AlifeDataEventPlayerDied {
  uint64_t player;
  AlifePose at;
  uint64_t aboard;
  AlifeEntity by;
  uint64_t by_group;
};

struct AlifeDataEventPlayerRespawned {
  uint64_t player;
};

struct AlifeDataEventReleased {
  uint64_t group;
};

struct AlifeDataEventRerouted {
  uint64_t group;
};

struct AlifeDataEventReseated {
  uint64_t vehicle;
  uint64_t group;
};

struct AlifeDataEventRose {
  AlifeEntity victim;
  uint64_t member;
  uint64_t group;
  AlifePose at;
};

struct AlifeDataEventSetDown {
  uint64_t group;
};

struct AlifeDataEventSiteAdded {
  uint64_t site;
};

struct AlifeDataEventSiteEmptied {
  uint64_t site;
};

struct AlifeDataEventSiteRelieved {
  uint64_t site;
};

struct AlifeDataEventSiteRemoved {
  uint64_t site;
};

struct AlifeDataEventSiteShort {
  uint64_t site;
  const char *good;
};

struct AlifeDataEventSkipStopped {
  const AlifeDataSkipStop *reason;
  double left;
};

struct AlifeDataEventSpawnFailed {
  AlifeEntity body;
  const char *hindrance;
};

struct AlifeDataEventSpawned {
  AlifeEntity body;
  uint64_t group;
  AlifePose at;
  const double *nearest_observer;
  AlifeBool first;
  uint64_t incarnation;
};

struct AlifeDataEventStalled {
  uint64_t group;
  uint64_t order;
};

struct AlifeDataEventTaken {
  uint64_t group;
};

struct AlifeDataEventTeleported {
  uint64_t group;
  AlifePose from;
  AlifePose at;
};

struct AlifeDataEventTownFell {
  uint64_t site;
  const char *cause;
};

struct AlifeDataEventTransferred {
  uint64_t member;
  uint64_t from;
  uint64_t to;
};

struct AlifeDataEventVehicleAdded {
  uint64_t vehicle;
};

struct AlifeDataEventVehicleGone {
  uint64_t vehicle;
  const char *kind;
  uint64_t group;
  const char *side;
  AlifePose at;
  const char *fate;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
  const AlifeDataBelongings *belongings;
};

// Why a group is where it is, and in the state that it is in. It prints as a few lines of text.
struct AlifeDataExplanation {
  // Which group.
  uint64_t group;
  // Its template, faction and size, in words.
  const char *description;
  // Where it is.
  AlifePose place;
  // What it is doing.
  const char *activity;
  // Its orders, the one in hand first.
  const AlifeDataOrder *const *orders;
  size_t orders_count;
  // What it does about an enemy.
  const char *stance;
  // How far it has dug in, from 0 to 1.
  double dug_in;
  // Why it took up the order in hand, if nobody gave it that.
  const char *diversion;
  // The goods that it, its members and its vehicles hold, by name.
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  // What each behaviour has it doing, in words.
  const char *const *errands;
  size_t errands_count;
  // The jobs that it asked for, answers or is the subject of.
  const AlifeDataJob *const *jobs;
  size_t jobs_count;
  // The shells or bombs that it has left, if it can carry any.
  const uint64_t *shots;
  // Whether it circles, since it has no route and cannot hover.
  AlifeBool is_circling;
  // The metres of route left to its next goal.
  double route_left;
  // The virtual fight that it is in.
  uint64_t fight;
  // The real enemy that it has halted before.
  uint64_t faces;
  // The group that carries it.
  uint64_t carrier;
  // Who has leased it.
  const char *controller;
  // For how much longer it is kept out of virtual fights.
  const double *truce;
  // The enemy in range that a wall or water keeps it from fighting.
  uint64_t kept_from;
  // What its side knows around it, and what its enemies know of it.
  const AlifeDataAwareness *awareness;
  // Its stage in the spawn lifecycle, who claims it and what it waits for.
  const AlifeDataSpawnExplanation *spawn;
};

// A body of groups within a side, with rules of its own.
struct AlifeDataFactionDefinition {
  // What commands and saves call it.
  const char *name;
  // Its side.
  const char *side;
  // Whether its infantry can find a boat for a crossing.
  AlifeBool boats;
  // Whether its members are civilians.
  AlifeBool civilian;
  // The combat unit that all its members fight as, whatever their class.
  const char *unit;
};

// A virtual fight.
struct AlifeDataFightInfo {
  // Its id.
  uint64_t id;
  // Where it began.
  AlifePose at;
  // When.
  double started;
  // The groups that are in it.
  const uint64_t *groups;
  size_t groups_count;
  // How many fired in its last round.
  uint64_t firing;
};

// What one side lost in a virtual fight.
struct AlifeDataFightLosses {
  // Which side.
  const char *side;
  // Its members who were killed.
  uint64_t killed;
  // Its vehicles that were destroyed.
  uint64_t wrecked;
  // Its groups that broke or were left with nobody standing.
  uint64_t groups_beaten;
};

// A shape on a map, in metres.
struct AlifeDataFigure {
  // The name of the case.
  const char *kind;
  // A point, to draw at any size.
  AlifePose dot;
  // A circle.
  const AlifeDataFigureCircle *circle;
  // A straight line.
  const AlifeDataFigureLine *line;
  // A rectangle with its sides east and north.
  const AlifeDataFigureRectangle *rectangle;
};

struct AlifeDataFigureCircle {
  // Its middle.
  AlifePose centre;
  // Its radius.
  double radius;
};

struct AlifeDataFigureLine {
  // Where it starts.
  AlifePose from;
  // Where it ends.
  AlifePose to;
};

struct AlifeDataFigureRectangle {
  // Its south-west corner.
  AlifePose low;
  // Its north-east corner.
  AlifePose high;
};

// The forage in an area.
struct AlifeDataForage {
  // What grows mostly on open ground.
  const AlifeDataForageStock *grass;
  // What grows mostly in woods.
  const AlifeDataForageStock *browse;
};

// One kind of forage in an area.
struct AlifeDataForageStock {
  // The rations that stand now.
  double standing;
  // The rations that would stand if nothing grazed.
  double capacity;
  // The rations that it yields in a day under steady grazing, and so how many animals with an
  // appetite of 1 it bears.
  double daily_yield;
};

// What to expect of a fight.
struct AlifeDataForecast {
  // The chance that we alone hold the field.
  double win;
  // The chance that they do.
  double loss;
  // How many of our members and vehicles are expected to fall.
  double our_losses;
  // How many of theirs.
  double their_losses;
  // How long it is expected to last.
  double duration;
};

// One straight piece of a front line. The side's own ground is on its left.
struct AlifeDataFrontSegment {
  // Where it starts.
  AlifePose from;
  // Where it ends.
  AlifePose to;
};

// The game has been won, or drawn.
struct AlifeDataGameResult {
  // The sides that have won. With none, it is a draw.
  const char *const *winners;
  size_t winners_count;
  // How.
  const char *reason;
  // When.
  double time;
};

// A way between two places, on one map or on two, that takes a fixed time.
struct AlifeDataGate {
  // One end.
  AlifePose from;
  // The other.
  AlifePose to;
  // How long it takes, in world time.
  double time;
  // The names of the modes that may pass. If there are none, all may.
  const char *const *modes;
  size_t modes_count;
  // Whether it leads only from its first end to its second.
  AlifeBool one_way;
};

// The totals of one good. `created` is always `used + destroyed + held`.
struct AlifeDataGoodsTotal {
  // Given by a command, or a site's first stock, income or recipes.
  uint64_t created;
  // Taken away by a command, or spent on upkeep, recipes, refills and new groups.
  uint64_t used;
  // Removed from the world with their holder, or expired.
  uint64_t destroyed;
  // The part of `destroyed` that lay with a corpse or a wreck until its time ran out.
  uint64_t expired;
  // In the world now, loot included.
  uint64_t held;
};

// What the ground is like at one place.
struct AlifeDataGround {
  // Its height in metres.
  double height;
  // The metres that it rises for each metre in the steepest direction.
  double slope;
  // The metres of water over it, under a bridge too.
  double depth;
  // Whether trees cover it.
  AlifeBool is_wooded;
  // Whether houses and yards cover it.
  AlifeBool is_built_up;
  // Whether a road, a bridge, a tunnel or a ford is there.
  AlifeBool is_road;
};

// Why a group is where it is, and in the state that it is in.
struct AlifeDataGroupExplanation {
  // In a few lines for people, with places in the map's metres.
  const char *text;
  // As data.
  const AlifeDataExplanation *facts;
};

// A group.
struct AlifeDataGroupInfo {
  // Its id.
  uint64_t id;
  // Its key.
  const char *key;
  // Its template.
  const char *template_;
  // Its side.
  const char *side;
  // Its faction.
  const char *faction;
  // What behaviours should do with it.
  const char *role;
  // What kind of force it is.
  const char *force;
  // Its way of moving.
  const char *mode;
  // How it meets an enemy now.
  const char *stance;
  // Where it is.
  AlifePose pose;
  // How it is moving.
  AlifePose velocity;
  // Its speed on the best ground, in metres a second.
  double speed;
  // What it is doing.
  const char *activity;
  // Where it is in the spawn lifecycle.
  const char *stage;
  // Whether the host owns it.
  AlifeBool is_real;
  // Whether a fight, or a real enemy, holds it.
  AlifeBool is_engaged;
  // Whether it is in the air.
  AlifeBool is_airborne;
  // Whether any of it is on its feet.
  AlifeBool can_act;
  // Its leader.
  uint64_t leader;
  // Its members.
  const uint64_t *members;
  size_t members_count;
  // The vehicles that it drives.
  const uint64_t *vehicles;
  size_t vehicles_count;
  // The group that carries it.
  uint64_t carrier;
  // The groups that it carries.
  const uint64_t *passengers;
  size_t passengers_count;
  // Its orders, the one in hand first.
  const AlifeDataQueuedOrder *const *orders;
  size_t orders_count;
  // Why it took up the order in hand, if nobody gave it that.
  const char *diversion;
  // Where that order leads.
  AlifePose goal;
  // The rest of the way there.
  const AlifeDataWaypoint *const *waypoints;
  size_t waypoints_count;
  // Its nearest hostile within its meeting range.
  uint64_t nearest_enemy;
  // Who has leased it.
  const char *controller;
  // When that lease ends.
  const double *lease_ends;
  // Until when it is kept out of virtual fights.
  const double *truce_ends;
  // How thirsty it is, from 0 to 1.
  double thirst;
};

// A body that the host already has.
struct AlifeDataHandedOver {
  // The member or the vehicle.
  AlifeEntity body;
  // What the host's reports on it must name.
  uint64_t incarnation;
};

// A horde.
struct AlifeDataHordeInfo {
  // Its id.
  uint64_t id;
  // The name of the location where it formed.
  const char *location;
  // The ground that it covers.
  const AlifeDataArea *area;
  // How many members it is to have.
  uint64_t size;
  // Those that it has.
  const uint64_t *members;
  size_t members_count;
  // How far it has got.
  const AlifeDataHordePhase *phase;
  // Whether it moves as data, out of every player's range.
  AlifeBool is_roaming;
};

// How far through its life a horde is.
struct AlifeDataHordePhase {
  // The name of the case. These have no field: forming.
  const char *kind;
  // All have been created.
  const AlifeDataHordePhaseFormed *formed;
  // Its members are being removed.
  const char *ending;
};

struct AlifeDataHordePhaseFormed {
  // When its lifetime runs out, unless it lasts until all are dead.
  const double *expires;
};

// A herd came from beyond a map on which its species had died out.
struct AlifeDataImmigrated {
  // The name of the species.
  const char *species;
  // How many came.
  uint64_t count;
  // Where they are.
  AlifePose at;
};

// The people of a site.
struct AlifeDataInhabitants {
  // How many are at home.
  uint64_t population;
  // How many more have been drawn out for observers, and will return.
  uint64_t drawn;
  // What they think of each side, by its name, from −1 to 1.
  const char *const *attitudes_names;
  const double *attitudes;
  size_t attitudes_count;
};

// Some of one thing.
struct AlifeDataItem {
  // The game's name for it.
  const char *class_;
  // How many, or 0 for as many as its class has by default.
  uint64_t quantity;
  // From 0, ruined, to 100, new.
  double condition;
};

// A job on the board. It prints as one line of text.
struct AlifeDataJob {
  // Its id.
  uint64_t id;
  // The side that asks.
  const char *side;
  // Where it is wanted.
  AlifePose at;
  // What is wanted.
  const AlifeDataWork *work;
  // The group, player or site that asked, for as long as that is in the world.
  AlifeEntity asked_by;
  // How urgent it is.
  uint64_t priority;
  // The host or the behaviour that posted it.
  const AlifeDataController *posted_by;
  // When it was posted.
  double posted_at;
  // How long it waits for an answer, each time that it is open.
  double answer_within;
  // When it ends if nothing more is heard. That is the deadline, unless it is open.
  double lapses_at;
  // When it ends at the latest.
  double deadline;
  // How far it has got.
  const char *stage;
  // The host or the behaviour that has accepted or deferred it.
  const AlifeDataController *taken_by;
  // The groups and players that are doing it.
  const AlifeEntity *answerers;
  size_t answerers_count;
  // When they are expected at the place, or their first shell is.
  const double *expected;
  // How much is done: rounds, passes, goods or groups.
  uint64_t done;
  // Why nobody is doing it, if anyone has said.
  const char *reason;
};

// How a job ended.
struct AlifeDataJobOutcome {
  // The name of the case. These have no field: completed, cancelled.
  const char *kind;
  // Nobody could do it, or finish it.
  const char *failed;
};

// An area kept real for aircraft to attack, while a player is in range of it.
struct AlifeDataKillBox {
  // Its centre.
  AlifePose place;
  // Its radius in metres, up to the settings' greatest; with none, the spawn radius.
  const double *radius;
};

// A kill box, with its key.
struct AlifeDataKillBoxInfo {
  // Its key.
  uint64_t key;
  // The kill box, as it could be set again.
  const AlifeDataKillBox *kill_box;
};

// Who a side believes holds a site.
struct AlifeDataKnownOwner {
  // The site.
  uint64_t site;
  // Its owner, when the side last knew.
  const char *owner;
};

// The group that an order transports, and where to.
struct AlifeDataLift {
  // The group to fetch, which must be on foot.
  uint64_t group;
  // Where to set it down.
  AlifePose to;
  // How much world time to give it.
  double limit;
};

// So many groups and members.
struct AlifeDataLoad {
  // Groups. A vehicle is none.
  uint64_t groups;
  // Members.
  uint64_t members;
};

// Goods that lie with a corpse or a wreck. They stay under the id that it had, so `World::goods`
// reads them and `move_goods` takes them.
struct AlifeDataLoot {
  // The dead member or the destroyed vehicle.
  AlifeEntity holder;
  // Where it fell.
  AlifePose at;
  // When the goods that are still there expire.
  double until;
};

// A map.
struct AlifeDataMapInfo {
  // Its number.
  uint64_t id;
  // Its name.
  const char *name;
  // Its extent from west to east, in metres.
  double width;
  // Its extent from south to north.
  double height;
};

// A figure, and what to colour it by.
struct AlifeDataMark {
  // What to draw.
  const AlifeDataFigure *figure;
  // Whose it is.
  const char *side;
  // The group, site or player that it stands for.
  AlifeEntity subject;
  // How strongly to draw it, from 0 to 1.
  double weight;
};

// A member.
struct AlifeDataMemberInfo {
  // Its id.
  uint64_t id;
  // Its key.
  const char *key;
  // Its group.
  uint64_t group;
  // Its class.
  const char *class_;
  // Its rank.
  uint64_t rank;
  // Its kit.
  const char *kit;
  // Its health, from 0 to 1.
  double health;
  // The rounds that it carries.
  uint64_t ammunition;
  // Whether it is a named character, who is downed where another would die.
  AlifeBool is_essential;
  // Where it is.
  AlifePose pose;
  // The vehicle that it is in.
  uint64_t aboard;
  // Its appearance in the host, if it is real.
  uint64_t incarnation;
};

// A message to or from a behaviour.
struct AlifeDataMessage {
  // What kind of message it is.
  const char *kind;
  // What it says.
  const AlifeValue *data;
};

// A mission is over, by what has really happened.
struct AlifeDataMissionEnded {
  // The commander's side.
  const char *side;
  // What it asked for.
  const char *kind;
  // The site or the group that it was about.
  AlifeEntity about;
  // How it ended.
  const AlifeDataJobOutcome *outcome;
  // The players and groups that had accepted it, if any had.
  const AlifeEntity *answerers;
  size_t answerers_count;
  // Its job.
  uint64_t job;
  // The commander's name.
  const char *commander;
};

// A mission that is on offer or under way. Its job says who has accepted it, and until when it
// lasts.
struct AlifeDataMissionInfo {
  // Its job.
  uint64_t job;
  // What it asks for.
  const char *kind;
  // The site or the group that it is about.
  AlifeEntity about;
  // Where the side now believes that to be.
  AlifePose at;
  // What it asks for, in a few words.
  const char *text;
};

// A commander has put a mission for players on the board of jobs. Take it up with `accept_job`.
struct AlifeDataMissionOffered {
  // The commander's side.
  const char *side;
  // What it asks for.
  const char *kind;
  // The site or the group that it is about.
  AlifeEntity about;
  // Where that is believed to be.
  AlifePose at;
  // Its job.
  uint64_t job;
  // The commander's name.
  const char *commander;
};

// Whatever makes sets real: a player's body, a drone, a camera. One player can be several.
struct AlifeDataObserver {
  // Its id.
  uint64_t id;
  // Whose share of a pool the sets nearest to it count towards.
  uint64_t player;
  // What it is.
  const char *kind;
  // Where it is.
  AlifePose pose;
  // Metres a second, east and north.
  AlifePose velocity;
  // The vehicle that it is in, or the unit that it controls, if that is a body of your world.
  AlifeEntity aboard;
};

// An operation is over.
struct AlifeDataOperationEnded {
  // The commander's side.
  const char *side;
  // What it was for.
  const char *kind;
  // The site that it was at or near.
  uint64_t site;
  // Those who were still in it.
  const uint64_t *groups;
  size_t groups_count;
  // How it ended.
  const char *outcome;
  // The commander's name.
  const char *commander;
  // Its number among that commander's operations.
  uint64_t operation;
  // Its goal.
  AlifePose at;
  // How many of its members were killed.
  uint64_t killed;
};

// An operation that is under way.
struct AlifeDataOperationInfo {
  // Its number among its commander's operations.
  uint64_t operation;
  // What it is for.
  const char *kind;
  // The site that it is at or near.
  uint64_t site;
  // Its goal.
  AlifePose at;
  // How far it has got.
  const char *phase;
  // When that phase ends at the latest.
  double deadline;
  // Who takes part.
  const uint64_t *groups;
  size_t groups_count;
  // The enemy that it was planned against, in squads of eight.
  double enemy;
  // Why it is under way, and on what belief, in words.
  const char *reason;
};

// A commander has begun an operation.
struct AlifeDataOperationStarted {
  // The commander's side.
  const char *side;
  // What it is for.
  const char *kind;
  // The site that it is at or near.
  uint64_t site;
  // Who takes part.
  const uint64_t *groups;
  size_t groups_count;
  // The commander's name.
  const char *commander;
  // Its number among that commander's operations.
  uint64_t operation;
  // Its goal.
  AlifePose at;
};

// A task, and the manner of doing it.
struct AlifeDataOrder {
  // What to do.
  const AlifeDataTask *task;
  // How fast.
  const char *pace;
  // How the group fights while this is the order in hand, if not as it otherwise does.
  const char *stance;
  // How near is near enough, in metres.
  double radius;
  // Whether it goes to the back of the queue when it is done, which makes a routine.
  AlifeBool repeats;
  // Whether it is dropped when the group next goes from real to virtual.
  AlifeBool temporary;
  // Whether its route goes round what the side remembers as dangerous, even with `routes.memory`
  // off.
  AlifeBool cautious;
  // Whether a chase goes to where the side last saw or heard its target, and not to where that is.
  // It fails once the side has no contact.
  AlifeBool by_contact;
};

// The shells that a gun fires, or the bombs or rockets that an aircraft strikes with. The default
// is a howitzer's.
struct AlifeDataOrdnanceDefinition {
  // The nearest that a gun can hit, in metres.
  double least_range;
  // The farthest that a gun can hit, or how far from its target an aircraft lets go, in metres.
  double range;
  // The mean speed of a shot over the ground, in metres a second.
  double speed;
  // The time from one round to the next, or about that from one pass to the next.
  double interval;
  // The standard deviation of a shot at its greatest range, east and north, in metres. It falls to
  // half of that at no range, and to 0.6 of either when the target is in someone's sight.
  double scatter;
  // How far from its burst a shot does harm, in metres.
  double radius;
  // The damage at the burst, by armour. `air` is for aircraft on the ground.
  const AlifeDataDamageDefinition *damage;
  // The vehicle's ammunition that one shot uses.
  uint64_t cost;
  // How long it takes to rearm.
  double rearm;
};

// What a group has to shell or strike with.
struct AlifeDataOrdnanceInfo {
  // The shells or bombs that it has left.
  uint64_t shots_left;
  // How many it can carry.
  uint64_t most_shots;
  // The nearest site at which it can rearm.
  uint64_t base;
  // The speed below which it cannot stay in the air, in metres a second; 0 if there is none.
  double least_speed;
  // How long after an order its first shot would land at the place, if one would.
  const double *time_to_hit;
  // Why none would.
  const char *cannot_hit;
};

// The outbreak.
struct AlifeDataOutbreakInfo {
  // The towns that can fall to it.
  const AlifeDataTownInfo *const *towns;
  size_t towns_count;
  // The supply caches.
  const AlifeDataCacheInfo *const *caches;
  size_t caches_count;
};

// How an order ended.
struct AlifeDataOutcome {
  // The name of the case. These have no field: completed, closest, cancelled.
  const char *kind;
  // It could not be done.
  const char *failed;
};

// What one member is, wears and carries.
struct AlifeDataOutfit {
  // What it is.
  const char *class_;
  // What it wears.
  const AlifeDataItem *const *attachments;
  size_t attachments_count;
  // What it carries.
  const AlifeDataItem *const *loot;
  size_t loot_count;
};

// One layer of a map, as plain shapes.
struct AlifeDataOverlay {
  // The map.
  uint64_t map;
  // What to draw.
  const AlifeDataMark *const *marks;
  size_t marks_count;
};

// An operation has entered a phase, its first included.
struct AlifeDataPhaseBegan {
  // The commander's side.
  const char *side;
  // What the operation is for.
  const char *kind;
  // The site that it is at or near.
  uint64_t site;
  // The phase.
  const char *phase;
  // When that ends at the latest.
  double deadline;
  // The commander's name.
  const char *commander;
  // Its number among that commander's operations.
  uint64_t operation;
};

// What a commander is doing, and on what belief. It prints as its `text`.
struct AlifeDataPlan {
  // The commander's name.
  const char *commander;
  // Its side.
  const char *side;
  // How it makes war.
  const char *style;
  // How many groups it has.
  uint64_t groups;
  // The strength of those that fight on land, in squads of eight.
  double strength;
  // How much of that no garrison or operation needs.
  double spare;
  // The sites of its area.
  const AlifeDataSiteAssessment *const *sites;
  size_t sites_count;
  // Its operations.
  const AlifeDataOperationInfo *const *operations;
  size_t operations_count;
  // Its missions for players.
  const AlifeDataMissionInfo *const *missions;
  size_t missions_count;
  // All of that in words.
  const char *text;
};

// A player.
struct AlifeDataPlayerInfo {
  // Their id.
  uint64_t id;
  // The name that they joined under.
  const char *name;
  // Their side.
  const char *side;
  // Whether they are in the game now.
  AlifeBool is_online;
  // Whether the host has said that they died, and not yet that they respawned.
  AlifeBool is_dead;
  // Where they were last said to be.
  AlifePose place;
  // The vehicle that they are in.
  uint64_t aboard;
  // How each side regards them, from −1 to 1.
  const char *const *standings_names;
  const double *standings;
  size_t standings_count;
};

// How one species is doing, on all maps.
struct AlifeDataPopulation {
  // The name of the species.
  const char *species;
  // Its herds.
  uint64_t herds;
  // The animals in them.
  uint64_t animals;
  // Their mean condition, from 0 to 1. They starve below 0.3, and multiply above 0.5.
  double condition;
  // How many have been born.
  uint64_t born;
  // How many have come from beyond the map.
  uint64_t immigrated;
  // How many have died of hunger.
  uint64_t starved;
  // How many have died of old age.
  uint64_t died_of_age;
  // How many have been killed by other wildlife.
  uint64_t preyed_on;
  // How many have been killed by anything else.
  uint64_t killed;
};

// Predators caught up with a herd.
struct AlifeDataPreyAttacked {
  // The name of the predators' species.
  const char *species;
  // The predators.
  uint64_t group;
  // The herd.
  uint64_t prey;
  // How many they killed. It is 0 if either group is real, since the host then decides.
  uint64_t count;
  // Where.
  AlifePose at;
};

// What a market asks and offers for one good.
struct AlifeDataPrice {
  // The good.
  const char *good;
  // How many the market has.
  uint64_t stock;
  // The stock at which it has the good's usual price.
  double usual_stock;
  // What a customer pays for one. Each that is bought raises it.
  double buying;
  // What a customer gets for one. Each that is sold lowers it.
  double selling;
};

// An order that a group has.
struct AlifeDataQueuedOrder {
  // Its id.
  uint64_t id;
  // The order, as it could be given again.
  const AlifeDataOrder *order;
};

// What a market asks and offers for some number of one good, in whole money.
struct AlifeDataQuote {
  // What a customer pays for them, unless the market has too few.
  const uint64_t *buying;
  // What a customer gets for them, unless the market has too little money.
  const uint64_t *selling;
};

// A way to turn some goods into others, a whole batch at a time.
struct AlifeDataRecipe {
  // The goods that one batch uses up.
  const char *const *takes_names;
  const uint64_t *takes;
  size_t takes_count;
  // The goods that one batch makes.
  const char *const *gives_names;
  const uint64_t *gives;
  size_t gives_count;
  // The most batches in an hour.
  double rate;
};

// A corpse or a wreck left off screen. `World::goods` gives what lies with its `body`.
struct AlifeDataRemains {
  // Who or what it was.
  AlifeEntity body;
  // Its class, or its kind of vehicle.
  const char *class_;
  // The name of its side.
  const char *side;
  // Where it fell.
  AlifePose at;
  // When it stops being listed.
  double until;
};

// What a command gave back.
struct AlifeDataReply {
  // The id of what it made, or of the order that it gave. For a batch, the first of those.
  const uint64_t *id;
  // For each command of a batch, such an id, or 0.
  const uint64_t *ids;
  size_t ids_count;
  // The bodies that were handed over.
  const AlifeDataHandedOver *const *bodies;
  size_t bodies_count;
};

// Something that the host must do. Those with a ticket need an answer, which may come late, and may
// be `Answer::Failed`.
struct AlifeDataRequest {
  // The name of the case.
  const char *kind;
  // Make the body as the world describes it, and answer `Answer::Done`. Keep its `incarnation` for
  // reports. It goes `aboard` a vehicle that is already real; if `ferried`, it is crossing water
  // and needs some boat. `first` marks its first spawn ever. A vehicle must take no damage for as
  // long as it is `invulnerable`.
  const AlifeDataRequestSpawn *spawn;
  // Report the body's last state, delete it, and answer `Answer::Done`. If there is no such
  // incarnation, cancel any spawn of it that is under way, and give the same answer.
  const AlifeDataRequestRemove *remove;
  // Say whether the body can appear here: `Answer::Done`, `Answer::Moved` or `Answer::Blocked`.
  // Asked only with the setting `host.checks_spots`.
  const AlifeDataRequestCheckSpot *check_spot;
  // Say whether a player within `range` metres sees this spot: `Answer::Blocked` if so, or else
  // `Answer::Done`. Asked only with the setting `host.checks_sight`.
  const AlifeDataRequestCheckSight *check_sight;
  // Say how a new vehicle came to rest: `Answer::Settled`, or `Answer::Done` if it is fine.
  const AlifeDataRequestInspect *inspect;
  // Stop simulating a vehicle that settled badly, and answer `Answer::Done`.
  const AlifeDataRequestFreeze *freeze;
  // Send a real group along the waypoints that it has now, which may be none.
  const AlifeDataRequestFollow *follow;
  // A command changed a real body's seat, health, kit or the like: make yours match the world's.
  const AlifeDataRequestUpdate *update;
  // Land a shell or a bomb `at` a place at this world `time`, and report what it does to real
  // bodies within about `radius` metres. The vehicle `by` fired it, and may be virtual or gone;
  // `kind` is its position among the world's kinds of vehicle.
  const AlifeDataRequestImpact *impact;
};

struct AlifeDataRequestCheckSight {
  uint64_t ticket;
  AlifeEntity body;
  AlifePose pose;
  double range;
};

struct AlifeDataRequestCheckSpot {
  uint64_t ticket;
  AlifeEntity body;
  AlifePose pose;
};

struct AlifeDataRequestFollow {
  uint64_t group;
};

struct AlifeDataRequestFreeze {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
};

struct AlifeDataRequestImpact {
  AlifePose at;
  double time;
  double radius;
  uint64_t by;
  const char *side;
  uint64_t kind;
};

struct AlifeDataRequestInspect {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
};

struct AlifeDataRequestRemove {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
};

struct AlifeDataRequestSpawn {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
  AlifePose pose;
  uint64_t aboard;
  AlifeBool ferried;
  AlifeBool first;
  double invulnerable;
};

struct AlifeDataRequestUpdate {
  AlifeEntity body;
};

// A caravan gave up its money, and as much of its cargo as the robbers could carry.
struct AlifeDataRobbed {
  // The caravan.
  uint64_t group;
  // The robbers.
  uint64_t by;
  // What they took, the money included.
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  // Where.
  AlifePose at;
};

// What the queue has done so far.
struct AlifeDataRouteCounters {
  // Requests taken.
  uint64_t requested;
  // Routes finished.
  uint64_t planned;
  // Those of them that fell short of their goal.
  uint64_t fell_short;
  // Requests cancelled.
  uint64_t cancelled;
  // Work units spent.
  uint64_t work;
  // The longest that a route asked for after the first minute of world time has waited, or is still
  // waiting. It is counted from the last `advance` before the request.
  double longest_wait;
};

// A route.
struct AlifeDataRouteInfo {
  // Whether it gets there, and if not, why.
  const AlifeDataRouteOutcome *outcome;
  // Its length in metres, gates left out.
  double metres;
  // How long a group would take at its normal pace, with nothing in the way.
  const double *time;
  // The end of each leg.
  const AlifeDataRouteWaypoint *const *waypoints;
  size_t waypoints_count;
};

// Where a route ends.
struct AlifeDataRouteOutcome {
  // The name of the case. These have no field: reached, shore.
  const char *kind;
  // As near as the mover can get. On land the order moves there; a boat holds there, and its order
  // does not complete.
  const char *closest;
  // At the start, with no waypoints.
  const char *stayed;
};

// The threat that a side believes to lie along a route.
struct AlifeDataRouteThreat {
  // The greatest threat at any point.
  double peak;
  // Where that is first met, unless there is no threat at all.
  AlifePose worst;
  // The threat summed along the way, in threat times kilometres.
  double exposure;
};

// How a leg is travelled.
struct AlifeDataRouteTravel {
  // The name of the case.
  const char *kind;
  // In the mover's own element, where `can_stand` holds all along the leg.
  const AlifeDataRouteTravelOwn *own;
  // Through the shallows, between land and a crossing boat or out of water that it was left in.
  const AlifeDataRouteTravelWade *wade;
  // In a crossing boat.
  const AlifeDataRouteTravelFerry *ferry;
  // Through a gate.
  const AlifeDataRouteTravelGate *gate;
};

struct AlifeDataRouteTravelFerry {
  // In metres a second.
  double speed;
};

struct AlifeDataRouteTravelGate {
  // The gate's position among the gates.
  uint64_t gate;
  // How long it takes.
  double time;
};

struct AlifeDataRouteTravelOwn {
  // The share of its top speed that it makes, over 0 and at most 1.
  double factor;
};

struct AlifeDataRouteTravelWade {
  // The share of its top speed that it makes.
  double factor;
};

// The end of one leg.
struct AlifeDataRouteWaypoint {
  // Where it is.
  AlifePose place;
  // How the leg to it is travelled.
  const AlifeDataRouteTravel *travel;
};

// A group's part in its timetable.
struct AlifeDataRoutine {
  // The name of its timetable.
  const char *timetable;
  // Whether it is keeping to it.
  const char *stage;
  // What the entry that it is at, or is going to, has it do.
  const char *doing;
  // Where it is going or staying, unless it is away.
  AlifePose goal;
  // Its home.
  AlifePose home;
  // The site whose population it was drawn from.
  uint64_t town;
};

// A group set off for an entry of its timetable.
struct AlifeDataRoutineChanged {
  // The group.
  uint64_t group;
  // The name of its timetable.
  const char *timetable;
  // What it does once it is there.
  const char *doing;
  // Where that is.
  AlifePose at;
};

// A seat of a vehicle.
struct AlifeDataSeatInfo {
  // The member or the player who is in it.
  AlifeEntity occupant;
};

// A setting.
struct AlifeDataSettingInfo {
  // Its dotted key.
  const char *key;
  // Its value, as `set` takes it.
  const char *value;
  // What it does.
  const char *description;
  // Its unit; for a duration, its clock.
  const char *unit;
  // Its least value; for a duration, in seconds.
  const double *least;
  // Its greatest.
  const double *greatest;
  // Whether it can be changed on a running world.
  AlifeBool is_live;
};

// A patch of a map, in metres.
struct AlifeDataShape {
  // The name of the case.
  const char *kind;
  // A disc.
  const AlifeDataShapeCircle *circle;
  // A strip with round ends, such as a wall or a bridge.
  const AlifeDataShapeLine *line;
  // A rectangle.
  const AlifeDataBounds *rectangle;
};

struct AlifeDataShapeCircle {
  // Its middle.
  AlifePose centre;
  // Its radius.
  double radius;
};

struct AlifeDataShapeLine {
  // One end of its middle.
  AlifePose from;
  // The other.
  AlifePose to;
  // From edge to edge.
  double width;
};

// A side.
struct AlifeDataSideInfo {
  // Its name.
  const char *name;
  // How many groups it has.
  uint64_t groups;
  // How many members are alive.
  uint64_t members;
  // The sides that it regards as hostile.
  const char *const *enemies;
  size_t enemies_count;
  // Those that it regards as friendly.
  const char *const *friends;
  size_t friends_count;
  // How it regards each side, from −1 to 1.
  const char *const *relations_names;
  const double *relations;
  size_t relations_count;
};

// What a commander believes of a site. Strengths are in squads of eight.
struct AlifeDataSiteAssessment {
  // The site.
  uint64_t site;
  // Who is believed to hold it.
  const char *owner;
  // What was decided.
  const char *decision;
  // The enemy that is believed to defend it, or to threaten it if it is the commander's.
  double enemy;
  // When someone last looked into it, unless that is a guess or the site is the commander's.
  const double *looked;
  // The garrison that it needs.
  double needs;
  // The garrison that it has, with those on their way.
  double has;
  // What has been lost there, which fades.
  double lost;
};

// A site.
struct AlifeDataSiteInfo {
  // Its id.
  uint64_t id;
  // Its name.
  const char *name;
  // Its key.
  const char *key;
  // What it is, in the host's words.
  const char *kind;
  // Its centre.
  AlifePose at;
  // Its radius in metres.
  double radius;
  // The side that holds it.
  const char *owner;
  // When it last changed hands.
  double owned_since;
  // The goods in it.
  const char *const *stock_names;
  const uint64_t *stock;
  size_t stock_count;
};

// Why a skip ended before its time was up.
struct AlifeDataSkipStop {
  // The name of the case.
  const char *kind;
  // The event happened that is at this `position`, from 0, among those to stop at.
  const AlifeDataSkipStopEvent *event;
  // A hostile `group` came near `player`.
  const AlifeDataSkipStopEnemy *enemy;
};

struct AlifeDataSkipStopEnemy {
  uint64_t player;
  uint64_t group;
};

struct AlifeDataSkipStopEvent {
  uint64_t position;
};

// Running totals since the spawner was made or restarted.
struct AlifeDataSpawnCounters {
  // Spawns that the host confirmed.
  uint64_t spawned;
  // Removals of spawned bodies that the host confirmed.
  uint64_t despawned;
  // Sets that were given their slots by the queue.
  uint64_t admitted;
  // Times that a set took slots past the cap, being pinned, always real or boarded by a player.
  uint64_t forced;
  // Sets despawned to make room.
  uint64_t evicted;
  // Requests that the host answered with a failure.
  uint64_t failed;
  // Requests that the host did not answer in time.
  uint64_t timed_out;
  // Spawns that succeeded after they were withdrawn.
  uint64_t late_spawns;
  // Sets looked at by scans, reviews and the queue: the measure of work.
  uint64_t work;
};

// A set's state, who claims it and what it waits for. It prints as one line.
struct AlifeDataSpawnExplanation {
  // Where it is in its lifecycle.
  const char *stage;
  // Its own importance, or that of its highest claim.
  const char *importance;
  // Who claims it.
  const AlifeDataClaimant *const *claimants;
  size_t claimants_count;
  // What it waits for, if anything.
  const AlifeDataWait *waits_for;
  // How many of its bodies are real.
  uint64_t real_bodies;
};

// An ambient spawn point.
struct AlifeDataSpawnPointInfo {
  // Its key.
  uint64_t key;
  // Where it is.
  AlifePose at;
  // Whether it has made its group.
  AlifeBool is_spent;
};

// Some of a herd died of hunger.
struct AlifeDataStarved {
  // The name of its species.
  const char *species;
  // The herd.
  uint64_t group;
  // How many died.
  uint64_t count;
  // Where.
  AlifePose at;
};

// Something that groups may notice.
struct AlifeDataStimulus {
  // What sort of thing.
  const char *kind;
  // Where.
  AlifePose at;
  // How far it carries, in metres, through gates too.
  double range;
  // Who caused it.
  AlifeEntity by;
};

// What could be seen of an enemy's strength. Wounds, ammunition, morale and the groups that it
// carries cannot be seen.
struct AlifeDataStrength {
  // Its members who were not down, crews included.
  uint64_t members;
  // Its vehicles.
  uint64_t vehicles;
  // Its kind of force.
  const char *force;
  // A rough measure of the threat that it is, in which a squad of eight counts 1. It is 0 for
  // civilians, and for a group that is all down.
  double power;
  // Its faction, as a position in `World::factions`. A player has none.
  const uint64_t *faction;
  // Its vehicles, and its members who were not their crews.
  const AlifeDataUnitCount *const *units;
  size_t units_count;
};

// The clocks, and how many there are and have been.
struct AlifeDataSummary {
  // The seed, as text since a double cannot hold every one.
  const char *seed;
  // The world's time.
  double time;
  // The host's.
  double host_time;
  // The time on the calendar since the midnight before the start.
  double calendar;
  // The time of day.
  double time_of_day;
  // Whether it is between dusk and dawn.
  AlifeBool is_night;
  // The world time that a skip has yet to run.
  double time_owed;
  // How many groups there are.
  uint64_t groups;
  // How many of them are real.
  uint64_t real_groups;
  // How many members are alive.
  uint64_t members;
  // How many have ever been created, which is those alive, dead and removed together.
  uint64_t members_created;
  // How many have been killed.
  uint64_t members_dead;
  // How many have left the world without dying.
  uint64_t members_removed;
  // How much has happened.
  const AlifeDataTotals *totals;
};

// What to shell or strike. A place, a point or an entity converts to it.
struct AlifeDataTarget {
  // The name of the case.
  const char *kind;
  // A place, whoever is there.
  AlifePose place;
  // An enemy, wherever the side believes it to be at each shot.
  AlifeEntity contact;
};

// What a group is to do. The functions of `Order` make each.
struct AlifeDataTask {
  // The name of the case. These have no field: unload.
  const char *kind;
  // Go to a place.
  const AlifeDataTaskMove *move;
  // Stay put for so much world time.
  const AlifeDataTaskHold *hold;
  // Stay put until this time of day.
  const AlifeDataTaskHoldUntil *hold_until;
  // Go round these places. It ends only with a lap that finds another order queued behind it.
  const AlifeDataTaskPatrol *patrol;
  // Go to a site and stay there, until another order is queued behind this one.
  const AlifeDataTaskGarrison *garrison;
  // Go to a vehicle and get in.
  const AlifeDataTaskBoard *board;
  // Follow a group, member, vehicle or player until it is caught.
  const AlifeDataTaskChase *chase;
  // Keep near a group, member, vehicle or player, as a recruit or an escort does.
  const AlifeDataTaskFollow *follow;
  // Go to a holder and take as many of its goods as fit.
  const AlifeDataConsignment *load;
  // Go to a holder and give it cargo.
  const AlifeDataConsignment *deliver;
  // Fetch a group, wait until it is aboard, carry it to a place and set it down.
  const AlifeDataLift *transport;
  // Fire shells at a place or a contact, from where the group stands.
  const AlifeDataTaskShell *shell;
  // Fly to a place or a contact and make passes over it, and then go to rearm.
  const AlifeDataTaskStrike *strike;
  // Go to a base and take on shells or bombs.
  const AlifeDataTaskRearm *rearm;
};

struct AlifeDataTaskBoard {
  uint64_t vehicle;
};

struct AlifeDataTaskChase {
  // Whom to follow.
  AlifeEntity target;
  // How much world time to give it.
  double limit;
};

struct AlifeDataTaskFollow {
  // Whom to keep near.
  AlifeEntity target;
  // For how much world time.
  double limit;
};

struct AlifeDataTaskGarrison {
  uint64_t site;
};

struct AlifeDataTaskHold {
  // For how long.
  double span;
};

struct AlifeDataTaskHoldUntil {
  double time;
};

struct AlifeDataTaskMove {
  AlifePose to;
};

struct AlifeDataTaskPatrol {
  const AlifePose *places;
  size_t places_count;
};

struct AlifeDataTaskRearm {
  // The base.
  uint64_t site;
};

struct AlifeDataTaskShell {
  // What to hit.
  const AlifeDataTarget *target;
  // How many in all. With 0, six from each gun.
  uint64_t rounds;
};

struct AlifeDataTaskStrike {
  // What to hit.
  const AlifeDataTarget *target;
  // How many. With 0, as many as it has ordnance for.
  uint64_t passes;
};

// A kind of group.
struct AlifeDataTemplateDefinition {
  // What commands and saves call it.
  const char *name;
  // Its members' classes, as `rifleman` or `rifleman:6`.
  const char *const *members;
  size_t members_count;
  // Its vehicles, written the same way. Members fill the crews' seats first, in order.
  const char *const *vehicles;
  size_t vehicles_count;
  // How near a hostile must be for it to meet, in metres, if not the world's own range.
  const double *meeting_range;
  // What its groups do about an enemy, unless they or their orders say otherwise.
  const char *stance;
  // How far it sees a moving vehicle on open ground by day, in metres, if not the world's own
  // range.
  const double *sight;
  // What a new group costs, if not the sum of its members' and vehicles' prices.
  const uint64_t *price;
};

// How much has happened since the world began, through every save.
struct AlifeDataTotals {
  // Virtual fights begun.
  uint64_t fights_started;
  // Times that a side took a site.
  uint64_t sites_captured;
  // Groups that were wiped out.
  uint64_t groups_lost;
  // Members spawned.
  uint64_t members_spawned;
  // Members despawned.
  uint64_t members_despawned;
  // The most groups that were real at once.
  uint64_t peak_real_groups;
};

// A town that can fall to the outbreak.
struct AlifeDataTownInfo {
  // Its site.
  uint64_t site;
  // How many people it has.
  uint64_t people;
  // How it fell, if it has.
  const char *fallen;
};

// Goods were sold for money. Either the buyer or the seller is the market.
struct AlifeDataTraded {
  // The market.
  uint64_t site;
  // Who got the goods.
  AlifeEntity buyer;
  // Who got the money.
  AlifeEntity seller;
  // The good.
  const char *good;
  // How many.
  uint64_t count;
  // The money for them all.
  uint64_t paid;
  // Where the market is.
  AlifePose at;
};

// How the leg to a waypoint is travelled.
struct AlifeDataTravel {
  // The name of the case.
  const char *kind;
  // By the group's own means, at this share of its best speed.
  const AlifeDataTravelOwn *own;
  // Through the shallows between land and a boat, at this share of its best speed.
  const AlifeDataTravelWade *wade;
  // In a borrowed boat, at so many metres a second.
  const AlifeDataTravelFerry *ferry;
  // Through a gate, in so many seconds. The group waits at the near end meanwhile.
  const AlifeDataTravelGate *gate;
};

struct AlifeDataTravelFerry {
  double speed;
};

struct AlifeDataTravelGate {
  double seconds;
};

struct AlifeDataTravelOwn {
  double factor;
};

struct AlifeDataTravelWade {
  double factor;
};

// One of the commands of a scenario's event was refused. The rest are still given.
struct AlifeDataTriggerFailed {
  // The event's name.
  const char *name;
  // Which command, from 1.
  uint64_t command;
  // Why.
  const char *cause;
};

// What a script is told at the start of its turn.
struct AlifeDataTurn {
  // Whose turn it is.
  const char *script;
  // The world's time.
  double time;
  // Whether this is its first turn in this world, or the first after a restart. It has not seen the
  // events from before.
  AlifeBool is_first;
  // Whether its `every` or its `wake_in` has come round.
  AlifeBool is_due;
  // The events that it asked for, since its last turn.
  const AlifeDataTurnEvent *const *events;
  size_t events_count;
  // The messages that it has been sent.
  const AlifeDataTurnMessage *const *messages;
  size_t messages_count;
  // The `state` that it last left, from a save too.
  const AlifeValue *state;
  // What it last claimed.
  const AlifeEntity *claimed;
  size_t claimed_count;
};

// An event that a script asked for.
struct AlifeDataTurnEvent {
  // When it happened.
  double time;
  // What happened.
  const AlifeDataEvent *event;
};

// A message to a script.
struct AlifeDataTurnMessage {
  // The behaviour that sent it. With none, the host, a script or the scenario did.
  const char *from;
  // What it says.
  const AlifeDataMessage *message;
};

// So many members of one class, or vehicles of one kind.
struct AlifeDataUnitCount {
  // The class, or the kind of vehicle.
  const char *kind;
  // How many.
  uint64_t count;
};

// How full a pool is.
struct AlifeDataUsage {
  // The slots held, by sets from their admission to their last removal.
  const AlifeDataLoad *used;
  // The cap on groups.
  const uint64_t *max_groups;
  // The cap on members.
  const uint64_t *max_members;
  // The sets in its queue.
  uint64_t waiting;
};

// A kind of vehicle.
struct AlifeDataVehicleDefinition {
  // What commands and saves call it.
  const char *name;
  // The combat unit that it fights as, if not the one of its own name.
  const char *unit;
  // The kind of force that it makes a group. `static` never moves.
  const char *force;
  // Its way of moving.
  const char *mode;
  // Its cruising speed on the best ground, in metres a second.
  double speed;
  // Its seats, the crew's included.
  uint64_t seats;
  // How many of the first seats are the crew's.
  uint64_t crew;
  // How far a full tank takes it, in metres.
  double range;
  // A full load of ammunition, in rounds.
  uint64_t ammunition;
  // What hangs on each pylon when it is new.
  const char *const *pylons;
  size_t pylons_count;
  // Its height on the move, in metres.
  double altitude;
  // Whether it shoots at aircraft.
  AlifeBool anti_air;
  // Whether it is unmanned. Its crew stand for its controls, and never get out.
  AlifeBool drone;
  // The weight of goods that it can carry, in kilograms.
  double capacity;
  // What it adds to a group's price. Its refills and repairs cost shares of this.
  uint64_t price;
  // The speed below which an aircraft cannot stay up, in metres a second; 0 if it can hover. With
  // none, it is 0.4 of `speed` for the mode `plane`, and 0 for any other.
  const double *least_speed;
  // The shells that it fires, or the bombs that it strikes with.
  const AlifeDataOrdnanceDefinition *ordnance;
  // The kinds of site at which it rearms. With none, `airfield` for an aircraft, `helipad` too if
  // it can hover, and any site for a gun.
  const char *const *bases;
  size_t bases_count;
};

// A vehicle.
struct AlifeDataVehicleInfo {
  // Its id.
  uint64_t id;
  // Its key.
  const char *key;
  // Its kind.
  const char *kind;
  // The group that drives it.
  uint64_t group;
  // Its side.
  const char *side;
  // Where it is.
  AlifePose pose;
  // Its seats, the driver's first.
  const AlifeDataSeatInfo *const *seats;
  size_t seats_count;
  // How full its tank is, from 0 to 1.
  double fuel;
  // The damage to each part, from 0 to 1.
  const char *const *damage_names;
  const double *damage;
  size_t damage_count;
  // The rounds that it carries.
  uint64_t ammunition;
  // What hangs on each of its pylons.
  const char *const *pylons;
  size_t pylons_count;
  // Whether it refuses to be boarded.
  AlifeBool is_locked;
  // Whether it is in the air.
  AlifeBool is_airborne;
  // Its appearance in the host, if it is real.
  uint64_t incarnation;
};

// What a set waits for.
struct AlifeDataWait {
  // The name of the case. These have no field: claim, pacing, frame_rate, suspension.
  const char *kind;
  // An observer to come near.
  const AlifeDataWaitObserver *observer;
  // Its turn in the queue.
  const AlifeDataWaitTurn *turn;
  // Room for bodies that were added to it.
  const AlifeDataUsage *room;
  // Another try.
  const AlifeDataWaitRetry *retry;
  // The host to answer, or to do what it failed to.
  const AlifeDataWaitHost *host;
  // The end of its linger.
  const AlifeDataWaitLinger *linger;
};

struct AlifeDataWaitHost {
  // How many of its requests are open.
  uint64_t open_tickets;
};

struct AlifeDataWaitLinger {
  // What keeps it.
  const char *hold;
  // For how much longer, if that is known.
  const double *left;
};

struct AlifeDataWaitObserver {
  // The metres to the nearest, if any can reach it.
  const double *nearest;
};

struct AlifeDataWaitRetry {
  // What stopped the last.
  const char *hindrance;
  // How long until the next.
  double after;
};

struct AlifeDataWaitTurn {
  // Its place in its pool's queue, from 1.
  uint64_t position;
  // How full the pool is.
  const AlifeDataUsage *usage;
};

// The end of one leg of a route.
struct AlifeDataWaypoint {
  // Where.
  AlifePose place;
  // How it is reached from the one before.
  const AlifeDataTravel *travel;
  // Whether it is a goal of the order, rather than a bend on the way.
  AlifeBool stop;
};

// What a job asks for at its place. A function of the same name makes each.
struct AlifeDataWork {
  // The name of the case.
  const char *kind;
  // Shell the place.
  const AlifeDataWorkShelling *shelling;
  // Strike the place from the air.
  const AlifeDataWorkAirStrike *air_strike;
  // Fetch a group, and carry it to the place.
  const AlifeDataWorkLift *lift;
  // Bring goods to the place.
  const AlifeDataWorkGoods *goods;
  // Send more groups to the place.
  const AlifeDataWorkReinforcements *reinforcements;
  // Anything else, such as a mission for a player. Whoever posts it says when it is done.
  const AlifeDataWorkMission *mission;
};

struct AlifeDataWorkAirStrike {
  // How many passes. With 0, whoever answers chooses.
  uint64_t passes;
  // An enemy to hit in place of the place, wherever the side believes it to be. It names the side's
  // contact, which may outlast the enemy itself.
  AlifeEntity contact;
};

struct AlifeDataWorkGoods {
  // The good's name.
  const char *good;
  // How many.
  uint64_t count;
  // Who is to have them, if not the site at the place.
  AlifeEntity holder;
};

struct AlifeDataWorkLift {
  // Who is to ride.
  uint64_t group;
};

struct AlifeDataWorkMission {
  // What is to be done, in the poster's words: `take`, `escort`, `scout`.
  const char *name;
  // What it concerns. It becomes none when that is gone, and the job goes on.
  AlifeEntity about;
};

struct AlifeDataWorkReinforcements {
  // Their template. With none, whoever answers chooses.
  const char *template_;
  // How many groups.
  uint64_t groups;
};

struct AlifeDataWorkShelling {
  // How many rounds in all. With 0, whoever answers chooses.
  uint64_t rounds;
  // An enemy to hit in place of the place, wherever the side believes it to be. It names the side's
  // contact, which may outlast the enemy itself.
  AlifeEntity contact;
};

// Work done since the world was built or loaded.
struct AlifeDataWorldCounters {
  // Orders begun or taken up again.
  uint64_t orders;
  // Legs finished.
  uint64_t legs;
  // Checks of when a hostile could first come in range.
  uint64_t watches;
  // Exact looks for a hostile.
  uint64_t looks;
  // Times that a site was settled.
  uint64_t settlings;
  // Groups waiting now for their turn to begin an order.
  uint64_t order_backlog;
  // Searches for the enemies that could come into sight of a group.
  uint64_t sight_surveys;
  // Checks of who sees a group.
  uint64_t sight_glances;
  // Work units spent on keeping contacts.
  uint64_t sight_work;
  // Surveys and glances that wait their turn now.
  uint64_t sight_backlog;
};

// A circle that forbids something.
struct AlifeDataZone {
  // Its centre.
  AlifePose centre;
  // Its radius in metres.
  double radius;
  // What it forbids.
  const char *const *bans;
  size_t bans_count;
  // The sides that it binds; all of them if empty.
  const char *const *sides;
  size_t sides_count;
};

// A zone, with its id.
struct AlifeDataZoneInfo {
  // Its id.
  uint64_t id;
  // The zone, as it could be added again.
  const AlifeDataZone *zone;
};

#endif /* ALIFE_DATA_H */
