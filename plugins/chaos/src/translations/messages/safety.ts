export const safety = {
  haltAlert: {
    stopAllIsInForce: 'Stop all is in force',
    stoppedEveryDrill: '{{by}} stopped every drill {{when}}: “{{reason}}”',
    byStoppedEveryDrillWhen: '{{by}} stopped every drill {{when}}.',
    noDrillCanStart: 'No drill can start until an administrator lifts it.',
    liftStopAll: 'Lift Stop all',
    allowDrillsAgain: 'Allow drills again?',
    consequence:
      'New drills can then start. Those that were stopped do not resume.',
  },
  lockAlert: {
    isLockedIn:
      '{{service}} is locked in {{environment}}: a fault may still be there',
    whatToDo: 'What to do: {{remedy}}',
    noDrillRuns:
      'No drill runs on it until the removal is confirmed, or an administrator releases it.',
    openReport: 'Open report',
    releaseLock: 'Release lock',
    release: 'Release {{service}}?',
    consequence:
      'Drills can then run on it again. Releasing does not remove the fault: check first that it is gone.',
  },
  stopAllButton: {
    stopAll: 'Stop all',
    stopEveryDrill: 'Stop every drill?',
    consequence:
      'Every fault is removed now, in every environment. No drill can start until an administrator lifts this.',
  },
  stopButton: {
    stopping: 'Stopping…',
    stop: 'Stop',
    couldNotStopDrill: 'Could not stop the drill',
  },
} as const;
