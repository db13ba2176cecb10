<script setup lang="ts">
import { useTitle } from '@vueuse/core';
import { TooltipProvider } from 'reka-ui';
import JobProgress from '../kit/JobProgress.vue';
import NoticeBox from '../kit/NoticeBox.vue';
import UnfinishedNotice from '../removal/UnfinishedNotice.vue';
import BacklogNotice from '../variables/BacklogNotice.vue';
import WelcomePage from '../welcome/WelcomePage.vue';
import { engine } from './api.ts';
import AppSidebar from './AppSidebar.vue';
import { useDesktopCommands } from './commands.ts';
import DropTarget from './DropTarget.vue';
import { useJob } from './jobs.ts';
import NoticeStack from './NoticeStack.vue';
import { useStudy } from './study.ts';

const study = useStudy();
const upgrade = useJob('study.upgrade');
useDesktopCommands();
useTitle(() => (study.current ? `${study.current.name} – Undertone` : 'Undertone'));
</script>

<template>
  <TooltipProvider :delay-duration="200">
    <div v-if="study.current" class="shell">
      <AppSidebar />
      <main>
        <UnfinishedNotice />
        <BacklogNotice />
        <div class="view"><RouterView /></div>
      </main>
    </div>
    <WelcomePage v-else-if="study.current === null" />
    <JobProgress v-if="upgrade && !study.current" class="upgrade" :job="upgrade" />
    <NoticeBox v-if="engine.isStopped" tone="danger" class="stopped">
      The engine stopped unexpectedly and is starting again. Everything shown as saved is safe.
    </NoticeBox>
    <DropTarget />
    <NoticeStack />
  </TooltipProvider>
</template>

<style scoped>
.shell {
  display: grid;
  grid-template-columns: 196px minmax(0, 1fr);
  grid-template-rows: minmax(0, 1fr);
}
main {
  display: flex;
  flex-direction: column;
  min-height: 0;
  overflow: hidden;
}
.view {
  flex: 1;
  min-height: 0;
}
.upgrade {
  width: 320px;
  padding: 8px 16px 12px;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
}
.upgrade,
.stopped {
  position: fixed;
  z-index: 40;
  top: 12px;
  left: 50%;
  translate: -50%;
  box-shadow: var(--shadow);
}
</style>
