<script setup lang="ts">
import { ref } from 'vue';
import AppButton from '../kit/AppButton.vue';
import FormField from '../kit/FormField.vue';
import ModalDialog from '../kit/ModalDialog.vue';
import { analyse } from './analysis.ts';

const emit = defineEmits<{ close: [] }>();

/** Never filled in from a link: whoever wrote the imported file would then choose the server. */
const typed = ref('');

function download(): Promise<void> {
  emit('close');
  return analyse({ retry: true, ownServer: typed.value });
}
</script>

<template>
  <ModalDialog
    open
    title="Download from your own server"
    description="A file of tweets could point at any device on your network, so such links are not followed. Name a server only if you keep these images on it."
    @update:open="emit('close')"
  >
    <form id="own-server" @submit.prevent="download">
      <FormField
        label="Server"
        help="It is trusted for this download alone. The other skipped links are tried again too."
        :check="
          (text) =>
            /^\s*https?:\/\/\S/i.test(text) ? undefined : 'Begin with http:// or https://, as the links do.'
        "
      >
        <input v-model="typed" required placeholder="http://archive.example:8080" />
      </FormField>
    </form>
    <template #actions>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton primary type="submit" form="own-server">Download</AppButton>
    </template>
  </ModalDialog>
</template>
